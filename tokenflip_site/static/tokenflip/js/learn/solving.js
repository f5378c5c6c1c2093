// The middle lessons: a solution by rote, and from there to the shortest.
import { gettext, language, ngettext } from "../wording.js";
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
      const solved = ngettext("Solved in %(count)s press.", "Solved in %(count)s presses.", this.moves);
      const verdict = this.moves > par ? gettext("Par is %(par)s: the next two lessons close the gap.", { par }) : gettext("That is par, with no chasing needed.");
      return this.finish(`${solved} ${verdict}`);
    }
    if (row < height - 1) {
      this.#point([...rows[row]].flatMap((token, column) => (token === "b" ? [(row + 1) * width + column] : [])));
      // Translators: a row is horizontal, and "under" is the next row down.
      return this.say(ngettext("Whiten row %(row)s: press under its %(count)s black token, on gold.", "Whiten row %(row)s: press under its %(count)s black tokens, on gold.", this.#wanted.length, { row: row + 1 }));
    }
    this.#cure = this.material.table.find((entry) => entry.last_row === rows[row]);
    this.#point(this.#cure.cells);
    const columns = new Intl.ListFormat(language).format(this.#cure.cells.map((cell) => gettext("column %(column)s", { column: cell + 1 })));
    // Translators: columns is such as "column 1 and column 3".
    this.say(gettext("Only the last row is left. For this pattern, the table says to press %(columns)s of the top row.", { columns }));
  }

  #point(cells) {
    this.#wanted = cells;
    this.view.mark("suggested", cells, gettext("press this"));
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
    this.say(ngettext("Press the %(count)s dot, and watch the mess come and go.", "Press the %(count)s dots, and watch the mess come and go.", this.#markDots()));
  }

  press(cell) {
    this.play(cell);
    const left = this.#markDots();
    if (left) return this.say([
      ngettext("%(count)s dot to go.", "%(count)s dots to go.", left),
      ngettext("%(count)s token is black.", "%(count)s tokens are black.", this.position.blackCount),
    ].join(" "));
    this.finish(ngettext("%(count)s different token pressed, and the board is just as it began.", "%(count)s different tokens pressed, and the board is just as it began.", this.pressed.size));
  }

  nextPress() {
    return [...this.#dots()][0];
  }

  #dots() {
    return differing(this.material.patterns[this.#chosen], this.pressed);
  }

  #markDots() {
    // Translators: a screen reader says this of a token on the board.
    this.view.mark("pencilled", this.#dots(), gettext("dotted"));
    return this.#dots().size;
  }
}

// Bit 0 stands for the first pattern, and bit 1 for the second.
// Translators: which of two patterns, one of columns and one of rows, is laid on the board.
const OVERLAYS = [gettext("Neither"), gettext("Columns"), gettext("Rows"), gettext("Both")];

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
    if (!this.position.isSolved) return this.say(ngettext("%(count)s dot to go.", "%(count)s dots to go.", this.#dots().size));
    if (this.moves === par) return this.finish(gettext("Solved in %(par)s. There are only four solutions and this is the shortest, so par is %(par)s.", { par }));
    this.say(ngettext("Solved in %(count)s press. It can be done in fewer.", "Solved in %(count)s presses. It can be done in fewer.", this.moves));
    this.offer(gettext("Try again"), () => this.#lay(this.#overlay));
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
    const advice = size === this.material.par ? gettext("Much better. Press them, and see.") : gettext("Lay a pattern over them, or lift one off.");
    this.say([ngettext("This %(count)s dot solves the board.", "These %(count)s dots solve the board.", size), advice].join(" "));
  }

  #draw() {
    // Translators: a screen reader says this of a token on the board.
    this.view.mark("pencilled", this.#dots(), gettext("dotted"));
    this.view.mark("laid", this.moves ? [] : this.#laid(this.#overlay), gettext("under the pattern"));
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", Boolean(this.#overlay & (1 << index))));
    const chip = (name, overlay) => {
      const lit = this.#seen.has(overlay);
      return { text: `${name}\n${lit ? this.#solution(overlay).size : "?"}`, lit, current: overlay === this.#overlay };
    };
    drawChips(this.part("lengths"), OVERLAYS.map(chip));
  }
}
