// The first lessons: what presses do to one another.
import { Position } from "../position.js";
import { presses } from "../wording.js";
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
    this.say(this.#tried.size ? "The same board again. Take them in a new order." : "Press A, B and C, in any order you like.");
  }

  press(cell) {
    if (this.position.isSolved) return this.begin();
    const letter = LETTERS[this.material.cells.indexOf(cell)];
    if (!letter || this.#order.includes(letter)) return this.say("Keep to the tokens that have a letter.");
    this.#order += letter;
    this.play(cell);
    if (this.position.isSolved) this.#tried.add(this.#order);
    this.#draw();
    const spelled = [...this.#order].join(", then ");
    if (!this.position.isSolved) return this.say(`${spelled}…`);
    if (this.#tried.size > 1) return this.finish(`${spelled}: white again. Try the rest if you like, but no order can fail.`);
    this.say(`${spelled}: all white. Was that a lucky order?`);
    this.offer("Try another", () => this.begin());
  }

  nextPress() {
    const possible = ORDERS.filter((order) => order.startsWith(this.#order));
    const order = possible.findLast((each) => !this.#tried.has(each)) ?? possible[0];
    return this.material.cells[LETTERS.indexOf(order[this.#order.length])];
  }

  #draw() {
    this.view.annotate(this.material.cells.map((cell, index) => [cell, LETTERS[index]]).filter(([cell]) => !this.pressed.has(cell)));
    drawChips(this.part("orders"), ORDERS.map((text) => ({ text, lit: this.#tried.has(text), spoken: "works" })));
  }
}

export class Twice extends Lesson {
  #run = this.material.presses;
  #letters = new Map([...new Set(this.#run)].map((cell, index) => [cell, LETTERS[index]]));
  #struck = new Set();
  #buttons = this.#run.map((cell, index) => {
    const button = create("button", "button", this.#letters.get(cell));
    button.setAttribute("aria-label", `Strike out press ${index + 1}, ${this.#letters.get(cell)}`);
    button.addEventListener("click", () => this.byHand(() => this.#strike(index)));
    return this.part("run").appendChild(button);
  });

  begin() {
    this.#struck = new Set();
    this.#draw(null);
    this.view.annotate(this.#letters);
    this.say("Tap a letter to strike out that press.");
  }

  /** A token strikes out its latest press, or brings its first back when none is left. */
  press(cell) {
    if (!this.#letters.has(cell)) return this.say("That token was never pressed. Pick one with a letter.");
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
      const remedy = standing.includes(unbalanced) ? `Strike out another ${letter}.` : `Bring one ${letter} back.`;
      return this.say(`Now it does not end white. ${remedy}`);
    }
    if (standing.length > this.material.par) return this.say(`White, in ${presses(standing.length)}. Find another pair.`);
    this.finish(`From ${this.#run.length} presses down to ${standing.length}, which is par. Only the tokens pressed an odd number of times mattered.`);
  }

  #draw(pressed) {
    this.view.show(new Position(this.material).press(...this.#standing()), pressed);
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", this.#struck.has(index)));
  }
}

const CLUES = [
  "Two crosses touch at a slant, and two tokens are hidden.",
  "Two crosses side by side. Both centres are hidden.",
  "Three crosses. Begin with the tips that stick out at the top and the left.",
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
      this.say(`White in ${presses(this.moves)}, but par is ${par}. Now that you know where they are…`);
      return this.offer("Go for par", () => this.begin());
    }
    const isRight = this.#board.cells.includes(cell) === this.pressed.has(cell);
    if (!isRight) return this.say("That added a cross instead of lifting one. Press it again to take it back.");
    this.say(`Good. ${presses(this.#missing().size)} to go.`);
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
    if (this.#round === this.material.rounds.length - 1) return this.finish("All three at par. You can see a cross even when it is partly hidden.");
    this.say("That is par. You saw through it.");
    this.offer("Next board", () => this.begin());
  }

  #draw() {
    const chip = ({ par }, round) => ({ text: `${round + 1}: par ${par}`, lit: this.#won.has(round), current: round === this.#round, spoken: "solved" });
    drawChips(this.part("rounds"), this.material.rounds.map(chip));
  }
}
