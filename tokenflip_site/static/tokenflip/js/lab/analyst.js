// Asks the solver about a board that keeps changing, and reports only on the latest one.
import { post } from "../api.js";
import { boardBody } from "../play-board.js";

const PAUSE_MS = 200;

export class Analyst {
  #latest = null;
  #timer;

  /** Once the edits pause, `onAnswer(analysis)` follows, or `onFailure(error)`. */
  constructor(handlers) {
    Object.assign(this, handlers);
  }

  ask(position, delay = PAUSE_MS) {
    // Undo can bring back the very same position, so each question gets its own identity.
    const question = (this.#latest = Symbol());
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      post("lab/analyse/", boardBody(position)).then(
        (analysis) => question === this.#latest && this.onAnswer(analysis),
        (error) => question === this.#latest && this.onFailure(error),
      );
    }, delay);
  }
}
