// The last lessons: counts that no press can make even.
import { figure } from "../wording.js";
import { Lesson, differing, drawChips, create } from "./lesson.js";

const TRIES = 6;
const DEALT = 1000;

const blackAmong = (cells, tokens) => cells.filter((cell) => tokens[cell] === "b").length;

export class Witness extends Lesson {
  begin() {
    this.load();
    this.view.mark("flagged", this.material.witness, "on red");
    this.say(`Black tokens on red: ${this.#count()}. Press anywhere.`);
  }

  press(cell) {
    const before = this.#count();
    this.play(cell);
    const now = this.#count();
    const change = now === before ? `Still ${now}` : `From ${before} to ${now}`;
    if (this.moves < TRIES) this.say(`${change}. Odd again.`);
    else this.finish(`${change}. You could press for ever: it will never be zero, so the board will never be white.`);
  }

  nextPress() {
    // Any presses make the point. A stride of 7 wanders over the whole board.
    return (2 + 7 * this.moves) % this.position.tokens.length;
  }

  #count() {
    const { witness } = this.material;
    const count = blackAmong(witness, this.position.tokens);
    const chips = Array.from({ length: witness.length + 1 }, (_, each) => ({ text: each, lit: each === count, spoken: "now" }));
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
    this.say(`This board fails ${this.#draw()} of the four tests. Pick a test to see its tokens in red.`);
  }

  press(cell) {
    this.pressed = differing(this.pressed, [cell]);
    this.view.show(this.position.turn(cell), cell);
    const failed = this.#draw();
    if (failed) this.say(`Now it fails ${failed} of the four. A token changes every test that it is part of.`);
    else this.finish("All four are even, so this board can be solved.");
  }

  nextPress() {
    return [...differing(this.material.repair, this.pressed)].at(-1);
  }

  /** Returns how many tests the board fails. */
  #draw() {
    const { checks } = this.material;
    const counts = checks.map((cells) => blackAmong(cells, this.position.tokens));
    this.view.mark("flagged", checks[this.#shown], `in test ${this.#shown + 1}`);
    this.#buttons.forEach((button, index) => {
      const verdict = `${counts[index]} ${counts[index] % 2 ? "odd ✗" : "even ✓"}`;
      Object.assign(button.lastChild, { textContent: verdict, className: counts[index] % 2 ? "fails" : "" });
      button.setAttribute("aria-label", `Test ${index + 1}: ${verdict}`);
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
