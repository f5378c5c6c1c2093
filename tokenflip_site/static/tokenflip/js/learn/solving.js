// The middle lessons: a solution by rote, and from there to the shortest.
import { counted, presses } from "../wording.js";
import { Lesson, differing, drawChips } from "./lesson.js";

export class Chase extends Lesson {
  /** The table's entry for the last row, from when it is looked up until its presses are made. */
  #cure = null;
  #wanted = [];

  begin() {
    this.load();
    this.#cure = null;
    this.#guide();
  }

  press(cell) {
    const isCuring = this.#cure && this.#wanted.includes(cell) && this.#wanted.length > 1;
    this.play(cell);
    if (isCuring) return this.#point(this.#wanted.filter((other) => other !== cell));
    this.#cure = null;
    this.#guide();
  }

  nextPress() {
    return this.#wanted[0];
  }

  #guide() {
    const { rows, width, height, isSolved } = this.position;
    const row = rows.findIndex((tokens) => tokens.includes("b"));
    if (isSolved) {
      this.#point([]);
      const { par } = this.material;
      return this.finish(`Solved in ${presses(this.moves)}. ${this.moves > par ? `Par is ${par}: the next two lessons close the gap.` : "That is par, with no chasing needed."}`);
    }
    if (row < height - 1) {
      this.#point([...rows[row]].flatMap((token, column) => (token === "b" ? [(row + 1) * width + column] : [])));
      return this.say(`Whiten row ${row + 1}: press under its ${counted(this.#wanted.length, "black token")}, on gold.`);
    }
    this.#cure = this.material.table.find((entry) => entry.last_row === rows[row]);
    this.#point(this.#cure.cells);
    const columns = this.#cure.cells.map((cell) => `column ${cell + 1}`).join(" and ");
    this.say(`Only the last row is left. For this pattern, the table says to press ${columns} of the top row.`);
  }

  #point(cells) {
    this.#wanted = cells;
    this.view.mark("suggested", cells, "press this");
    for (const row of this.section.querySelectorAll("[data-last-row]")) {
      row.classList.toggle("me", row.dataset.lastRow === this.#cure?.last_row);
    }
  }
}

/** The lesson's pattern buttons. Choosing one calls `choose(index)`. */
function patternButtons(lesson, choose) {
  const buttons = [...lesson.section.querySelectorAll("[data-pattern]")];
  buttons.forEach((button, index) => button.addEventListener("click", () => lesson.byHand(() => choose(index))));
  return buttons;
}

export class Quiet extends Lesson {
  #chosen = 0;
  #buttons = patternButtons(this, (index) => {
    this.#chosen = index;
    this.begin();
  });

  begin() {
    this.load();
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === this.#chosen));
    this.say(`Press the ${this.#markDots()} dots, and watch the mess come and go.`);
  }

  press(cell) {
    this.play(cell);
    const left = this.#markDots();
    if (left) return this.say(`${counted(left, "dot")} to go, with ${counted(this.position.blackCount, "token")} black.`);
    this.finish(`${this.pressed.size} different tokens pressed, and the board is just as it began.`);
  }

  nextPress() {
    return [...this.#dots()][0];
  }

  #dots() {
    return differing(this.material.patterns[this.#chosen], this.pressed);
  }

  #markDots() {
    this.view.mark("pencilled", this.#dots(), "dotted");
    return this.#dots().size;
  }
}

// Bit 0 stands for the first pattern, and bit 1 for the second.
const OVERLAYS = ["Neither", "Columns", "Rows", "Both"];

export class Shorten extends Lesson {
  #overlay = 0;
  #seen = new Set();
  #buttons = patternButtons(this, (index) => this.#lay(this.#overlay ^ (1 << index)));

  begin() {
    this.#seen = new Set();
    this.#lay(0);
  }

  press(cell) {
    if (this.position.isSolved) return this.#lay(this.#overlay);
    this.play(cell);
    this.#draw();
    const { par } = this.material;
    if (!this.position.isSolved) return this.say(`${counted(this.#dots().size, "dot")} to go.`);
    if (this.moves === par) return this.finish(`Solved in ${par}. There are only four solutions and this is the shortest, so par is ${par}.`);
    this.say(`Solved in ${presses(this.moves)}. It can be done in fewer.`);
    this.offer("Try again", () => this.#lay(this.#overlay));
  }

  /** Lays the best patterns first, unless the learner has begun to play. */
  nextPress() {
    if (!this.moves) this.#lay(OVERLAYS.findIndex((_, overlay) => this.#solution(overlay).size === this.material.par));
    return [...this.#dots()][0];
  }

  #laid(overlay) {
    return differing(...this.material.patterns.filter((_, index) => overlay & (1 << index)));
  }

  #solution(overlay) {
    return differing(this.material.chased, this.#laid(overlay));
  }

  #dots() {
    return this.position.isSolved ? new Set() : differing(this.#solution(this.#overlay), this.pressed);
  }

  #lay(overlay) {
    this.#overlay = overlay;
    this.#seen.add(overlay);
    this.load();
    this.#draw();
    const { size } = this.#dots();
    const advice = size === this.material.par ? "Much better. Press them, and see." : "Lay a pattern over them, or lift one off.";
    this.say(`These ${size} dots solve the board. ${advice}`);
  }

  #draw() {
    this.view.mark("pencilled", this.#dots(), "dotted");
    this.view.mark("laid", this.moves ? [] : this.#laid(this.#overlay), "under the pattern");
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", Boolean(this.#overlay & (1 << index))));
    const chip = (name, overlay) => {
      const lit = this.#seen.has(overlay);
      return { text: `${name}\n${lit ? this.#solution(overlay).size : "?"}`, lit, current: overlay === this.#overlay };
    };
    drawChips(this.part("lengths"), OVERLAYS.map(chip));
  }
}
