// The first lessons: what presses do to one another.
import { Position } from "../position.js";
import { gettext, ngettext } from "../wording.js";
import { Lesson, differing, drawChips, create } from "./lesson.js";

const LETTERS = "ABCDE";
const ORDERS = ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"];

export class Order extends Lesson {
  #tried = new Set();
  #order = "";

  begin() {
    this.load();
    this.#order = "";
    this.#draw();
    this.say(this.#tried.size ? gettext("The same board again. Take them in a new order.") : gettext("Press A, B and C, in any order you like."));
  }

  press(cell) {
    if (this.position.isSolved) return this.begin();
    const letter = LETTERS[this.material.cells.indexOf(cell)];
    if (!letter || this.#order.includes(letter)) return this.say(gettext("Keep to the tokens that have a letter."));
    this.#order += letter;
    this.play(cell);
    if (this.position.isSolved) this.#tried.add(this.#order);
    this.#draw();
    // Translators: the order of presses, as in "A, then B, then C". Keep A, B and C in Latin letters.
    const spelled = [...this.#order].reduce((before, letter) => gettext("%(before)s, then %(letter)s", { before, letter }));
    if (!this.position.isSolved) return this.say(`${spelled}…`);
    // Translators: order is such as "A, then B, then C".
    if (this.#tried.size > 1) return this.finish(gettext("%(order)s: white again. Try the rest if you like, but no order can fail.", { order: spelled }));
    // Translators: order is such as "A, then B, then C".
    this.say(gettext("%(order)s: all white. Was that a lucky order?", { order: spelled }));
    this.offer(gettext("Try another"), () => this.begin());
  }

  nextPress() {
    const possible = ORDERS.filter((order) => order.startsWith(this.#order));
    const order = possible.findLast((each) => !this.#tried.has(each)) ?? possible[0];
    return this.material.cells[LETTERS.indexOf(order[this.#order.length])];
  }

  #draw() {
    this.view.annotate(this.material.cells.map((cell, index) => [cell, LETTERS[index]]).filter(([cell]) => !this.pressed.has(cell)));
    // Translators: a screen reader says this of an order that solved the board.
    drawChips(this.part("orders"), ORDERS.map((text) => ({ text, lit: this.#tried.has(text), spoken: gettext("works") })));
  }
}

export class Twice extends Lesson {
  #run = this.material.presses;
  #letters = new Map([...new Set(this.#run)].map((cell, index) => [cell, LETTERS[index]]));
  #struck = new Set();
  #buttons = this.#run.map((cell, index) => {
    const button = create("button", "button", this.#letters.get(cell));
    button.setAttribute("aria-label", gettext("Strike out press %(number)s, %(letter)s", { number: index + 1, letter: this.#letters.get(cell) }));
    button.addEventListener("click", () => this.byHand(() => this.#strike(index)));
    return this.part("run").appendChild(button);
  });

  begin() {
    this.#struck = new Set();
    this.#draw(null);
    this.view.annotate(this.#letters);
    this.say(gettext("Tap a letter to strike out that press."));
  }

  /** A token strikes out its latest press, or brings its first back when none is left. */
  press(cell) {
    if (!this.#letters.has(cell)) return this.say(gettext("That token was never pressed. Pick one with a letter."));
    const latest = this.#run.findLastIndex((other, index) => other === cell && !this.#struck.has(index));
    this.#strike(latest < 0 ? this.#run.indexOf(cell) : latest);
  }

  nextPress() {
    const standing = this.#standing();
    const [unbalanced] = differing(standing, this.#run);
    return unbalanced ?? standing.find((cell, index) => standing.indexOf(cell) < index);
  }

  #standing() {
    return this.#run.filter((_, index) => !this.#struck.has(index));
  }

  #strike(index) {
    this.#struck = differing(this.#struck, [index]);
    this.#draw(this.#run[index]);
    const standing = this.#standing();
    const [unbalanced] = differing(standing, this.#run);
    if (unbalanced !== undefined) {
      const letter = this.#letters.get(unbalanced);
      const remedy = standing.includes(unbalanced) ? gettext("Strike out another %(letter)s.", { letter }) : gettext("Bring one %(letter)s back.", { letter });
      return this.say([gettext("Now it does not end white."), remedy].join(" "));
    }
    if (standing.length > this.material.par) return this.say(ngettext("White, in %(count)s press. Find another pair.", "White, in %(count)s presses. Find another pair.", standing.length));
    this.finish(ngettext("From %(count)s press down to %(par)s, which is par. Only the tokens pressed an odd number of times mattered.", "From %(count)s presses down to %(par)s, which is par. Only the tokens pressed an odd number of times mattered.", this.#run.length, { par: standing.length }));
  }

  #draw(pressed) {
    this.view.show(new Position(this.material).press(...this.#standing()), pressed);
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", this.#struck.has(index)));
  }
}

const CLUES = [
  gettext("Two crosses touch at a slant, and two tokens are hidden."),
  gettext("Two crosses side by side. Both centres are hidden."),
  // Translators: left is as seen on the board, which is never mirrored.
  gettext("Three crosses. Begin with the tips that stick out at the top and the left."),
];

export class Overlap extends Lesson {
  #round = 0;
  #won = new Set();

  get #board() {
    return this.material.rounds[this.#round];
  }

  begin() {
    if (this.#won.size === this.material.rounds.length) this.#won.clear();
    this.#round = this.#won.size;
    this.load(this.#board);
    this.#draw();
    this.say(CLUES[this.#round]);
  }

  press(cell) {
    if (this.position.isSolved) return this.begin();
    this.play(cell);
    const { par } = this.#board;
    if (this.position.isSolved && this.moves === par) return this.#win();
    if (this.position.isSolved) {
      this.say(ngettext("White in %(count)s press, but par is %(par)s. Now that you know where they are…", "White in %(count)s presses, but par is %(par)s. Now that you know where they are…", this.moves, { par }));
      return this.offer(gettext("Go for par"), () => this.begin());
    }
    const isRight = this.#board.cells.includes(cell) === this.pressed.has(cell);
    if (!isRight) return this.say(gettext("That added a cross instead of lifting one. Press it again to take it back."));
    this.say(ngettext("Good. %(count)s press to go.", "Good. %(count)s presses to go.", this.#missing().size));
  }

  nextPress() {
    return [...this.#missing()].at(-1);
  }

  #missing() {
    return differing(this.#board.cells, this.pressed);
  }

  #win() {
    this.#won.add(this.#round);
    this.#draw();
    if (this.#round === this.material.rounds.length - 1) return this.finish(gettext("All three at par. You can see a cross even when it is partly hidden."));
    this.say(gettext("That is par. You saw through it."));
    this.offer(gettext("Next board"), () => this.begin());
  }

  #draw() {
    const chip = ({ par }, round) => ({ text: gettext("%(number)s: par %(par)s", { number: round + 1, par }), lit: this.#won.has(round), current: round === this.#round, spoken: gettext("solved") });
    drawChips(this.part("rounds"), this.material.rounds.map(chip));
  }
}
