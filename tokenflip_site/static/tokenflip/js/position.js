// A board as a value. Arrays, not bit masks: JavaScript's bit operators stop at 32 cells.
import { gettext } from "./wording.js";

export class Position {
  /** Takes the API's description of a board: {board: rows, wrap, shapes}. */
  constructor({ board, wrap = false, shapes = null }) {
    this.width = board[0].length;
    this.height = board.length;
    this.wrap = wrap;
    this.shapes = shapes;
    this.tokens = [...board.join("")];
  }

  static blank(width, height, wrap = false) {
    return new Position({ board: Array(height).fill("w".repeat(width)), wrap });
  }

  get rows() {
    return this.tokens.join("").match(new RegExp(`.{${this.width}}`, "g"));
  }

  get isSolved() {
    return !this.tokens.includes("b");
  }

  get blackCount() {
    return this.tokens.filter((token) => token === "b").length;
  }

  toJSON() {
    return { board: this.rows, wrap: this.wrap, shapes: this.shapes };
  }

  /** [column, row], from 1. */
  coordinates(cell) {
    return [(cell % this.width) + 1, Math.floor(cell / this.width) + 1];
  }

  name(cell) {
    const [column, row] = this.coordinates(cell);
    // Translators: the place of a token. Columns count from the left, and rows from the top.
    return gettext("column %(column)s, row %(row)s", { column, row });
  }

  /** The tokens that pressing a cell turns, each once. */
  reach(cell) {
    if (this.tokens[cell] === "_") return [];
    const shape = this.shapes?.[cell] ?? this.#cross(cell);
    return [...new Set(shape)].filter((other) => this.tokens[other] !== "_");
  }

  press(...cells) {
    const next = new Position(this.toJSON());
    for (const turned of cells.flatMap((cell) => this.reach(cell))) {
      next.tokens[turned] = next.tokens[turned] === "b" ? "w" : "b";
    }
    return next;
  }

  /** One cell set to "b", "w" or "_", with its neighbours left alone. */
  with(cell, token) {
    const next = new Position(this.toJSON());
    next.tokens[cell] = token;
    return next;
  }

  /** Turns these tokens without their neighbours. */
  turn(...cells) {
    return cells.reduce((position, cell) => position.with(cell, position.tokens[cell] === "b" ? "w" : "b"), this);
  }

  #cross(cell) {
    const { width, height } = this;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
      .filter(([a, b]) => this.wrap || (a >= 0 && a < width && b >= 0 && b < height))
      .map(([a, b]) => ((b + height) % height) * width + ((a + width) % width));
  }
}
