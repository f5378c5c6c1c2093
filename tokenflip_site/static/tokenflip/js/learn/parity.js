// The last lessons: counts that no press can make even.
import { figure, gettext, ngettext } from "../wording.js";
import { Lesson, differing, drawChips, create } from "./lesson.js";

const TRIES = 6;
const DEALT = 1000;

const blackAmong = (cells, tokens) => cells.filter((cell) => tokens[cell] === "b").length;

export class Witness extends Lesson {
  begin() {
    this.load();
    this.view.mark("flagged", this.material.witness, gettext("on red"));
    this.say(gettext("Black tokens on red: %(number)s. Press anywhere.", { number: this.#count() }));
  }

  press(cell) {
    const before = this.#count();
    this.play(cell);
    const now = this.#count();
    // Translators: the number of black tokens on red squares.
    const change = now === before ? gettext("Still %(now)s.", { now }) : gettext("From %(before)s to %(now)s.", { before, now });
    // Translators: an odd number.
    if (this.moves < TRIES) this.say([change, gettext("Odd again.")].join(" "));
    else this.finish([change, gettext("You could press for ever: it will never be zero, so the board will never be white.")].join(" "));
  }

  nextPress() {
    // Any presses make the point. A stride of 7 wanders over the whole board.
    return (2 + 7 * this.moves) % this.position.tokens.length;
  }

  #count() {
    const { witness } = this.material;
    const count = blackAmong(witness, this.position.tokens);
    const chips = Array.from({ length: witness.length + 1 }, (_, each) => ({ text: each, lit: each === count, spoken: gettext("now") }));
    drawChips(this.part("counts"), chips);
    return count;
  }
}

export class Sieve extends Lesson {
  #shown = 0;
  #buttons = this.material.checks.map((cells, index) => {
    const squares = [...this.material.board.join("")].map((_, cell) => create("i", cells.includes(cell) ? "counted" : ""));
    const button = create("button", "button", create("span", "dots", ...squares), create("span", ""));
    button.addEventListener("click", () => {
      this.#shown = index;
      this.#draw();
    });
    return this.part("checks").appendChild(button);
  });

  constructor(...parts) {
    super(...parts);
    this.view.aim = "cell";
    this.part("deal").addEventListener("click", () => this.#deal());
    this.#deal();
  }

  begin() {
    this.load();
    this.say(ngettext("This board fails %(count)s of the four tests. Pick a test to see its tokens in red.", "This board fails %(count)s of the four tests. Pick a test to see its tokens in red.", this.#draw()));
  }

  press(cell) {
    this.pressed = differing(this.pressed, [cell]);
    this.view.show(this.position.turn(cell), cell);
    const failed = this.#draw();
    if (failed) this.say(ngettext("Now it fails %(count)s of the four. A token changes every test that it is part of.", "Now it fails %(count)s of the four. A token changes every test that it is part of.", failed));
    else this.finish(gettext("All four are even, so this board can be solved."));
  }

  nextPress() {
    return [...differing(this.material.repair, this.pressed)].at(-1);
  }

  /** Returns how many tests the board fails. */
  #draw() {
    const { checks } = this.material;
    const counts = checks.map((cells) => blackAmong(cells, this.position.tokens));
    this.view.mark("flagged", checks[this.#shown], gettext("in test %(number)s", { number: this.#shown + 1 }));
    this.#buttons.forEach((button, index) => {
      const number = counts[index];
      // Translators: a count of black tokens, and whether that number is odd or even.
      const verdict = number % 2 ? gettext("%(number)s odd ✗", { number }) : gettext("%(number)s even ✓", { number });
      Object.assign(button.lastChild, { textContent: verdict, className: counts[index] % 2 ? "fails" : "" });
      button.setAttribute("aria-label", gettext("Test %(number)s: %(verdict)s", { number: index + 1, verdict }));
      button.setAttribute("aria-pressed", index === this.#shown);
    });
    return counts.filter((count) => count % 2).length;
  }

  #deal() {
    const size = this.material.board.join("").length;
    let boards = Array.from({ length: DEALT }, () => Array.from({ length: size }, () => (Math.random() < 0.5 ? "b" : "w")));
    const [bars, figures] = ["rect", "b"].map((tag) => this.part("sift").querySelectorAll(tag));
    // The first stage is the empty test, which every board passes.
    [[], ...this.material.checks].forEach((cells, stage) => {
      boards = boards.filter((tokens) => blackAmong(cells, tokens) % 2 === 0);
      bars[stage].setAttribute("width", `${(100 * boards.length) / DEALT}%`);
      figures[stage].textContent = figure(boards.length);
    });
  }
}
