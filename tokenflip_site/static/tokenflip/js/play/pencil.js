// Pencil marks: the player's own notes on a board. They turn nothing and never leave the browser.
import { load, save } from "../storage.js";
import { element } from "./elements.js";

export class Pencil {
  isOn = false;

  constructor(attemptId, board, onSwitch) {
    this.key = `pencil:${attemptId}`;
    this.board = board;
    this.cells = new Set(load(this.key));
    element("pencil").addEventListener("click", () => {
      element("pencil").ariaPressed = this.isOn = !this.isOn;
      onSwitch();
    });
    this.#changed();
  }

  toggle(cell) {
    if (!this.cells.delete(cell)) this.cells.add(cell);
    this.#changed();
  }

  erase(cells = [...this.cells]) {
    for (const cell of cells) this.cells.delete(cell);
    this.#changed();
  }

  #changed() {
    save(this.key, this.cells.size ? [...this.cells] : null);
    this.board.mark("pencilled", this.cells, "pencil mark");
  }
}
