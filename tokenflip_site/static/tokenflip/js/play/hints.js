// @ts-check
// Hints in three depths, the way back from a wrong turn, and the sure method step by step.
import { HintCard } from "./hint-card.js";

/** @import { Game } from "./game.js" */

/**
 * The answer of attempts/{id}/hint/.
 * @typedef {object} Hint
 * @property {string} where
 * @property {number[]} area
 * @property {string} reason
 * @property {number | null} clue
 * @property {number[]} unpressed
 * @property {string} press
 * @property {number} cell
 * @property {number} distance
 * @property {{undo: number, reason: string} | null} go_back
 */
/**
 * The answer of attempts/{id}/sure-method/.
 * @typedef {object} SureMethod
 * @property {string} summary
 * @property {string[]} rules
 * @property {{cells: number[], area: number[], reason: string}} step
 */

export class Hints {
  /** @type {(hint: Hint) => Hint} A lesson may put a hint in the terms that it has taught. */
  reword = (hint) => hint;
  /** @type {{hint: Hint, depth: number} | null} The hint for this position, as far as it has been read. */
  #read = null;
  /** @type {Set<number> | null} While the sure method leads: the presses left in its step. */
  #toPress = null;
  /** @type {number[]} */
  #presses;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.card = new HintCard(game.parts, () => game.draw());
    this.#presses = game.sync.presses;
    game.parts.get("hint").hidden = !game.terms.help;
    game.parts.onClick("hint", () => this.#ask());
  }

  /** Called before every drawing, because a hint holds for one position only. */
  keepUp() {
    const { presses } = this.game.sync;
    if (String(presses) === String(this.#presses) && this.game.canPress) return;
    const fresh = presses.slice(this.#presses.length);
    const toPress = this.#toPress;
    this.#presses = presses;
    this.#read = null;
    if (!toPress || !this.game.canPress) return this.#stop();
    const isOnTrack =
      fresh.length > 0 && fresh.every((/** @type {number} */ cell) => toPress.delete(cell));
    if (!isOnTrack) toPress.clear();
    this.card.marks = toPress.size ? { ...this.card.marks, suggested: [...toPress] } : {};
    if (!toPress.size) this.#leadOn();
  }

  async #ask() {
    // A hint speaks of the board as it is.
    this.game.pencil.isPreviewing = false;
    this.game.draw();
    if (this.#read) return this.#show(this.#read.hint, Math.min(3, this.#read.depth + 1));
    /** @type {Hint | null} */
    const answer = await this.game.help.take("hint");
    if (!answer) return;
    const hint = this.reword(answer);
    if (!hint.go_back) return this.#show(hint, 1);
    const { undo, reason } = hint.go_back;
    this.card.show({
      title: "Going back is shorter",
      text: reason,
      other: ["Hint from here", () => this.#show(hint, 1)],
      main: ["Go back", () => this.game.undo(undo)],
      onLost: () => this.#teach(),
    });
  }

  /**
   * @param {Hint} hint
   * @param {number} depth
   */
  #show(hint, depth) {
    this.#read = { hint, depth };
    const deeper = () => this.#show(hint, depth + 1);
    const where = { band: hint.area };
    const why = { ...where, clue: hint.clue === null ? [] : [hint.clue], ruledOut: hint.unpressed };
    /** @type {Pick<import("./hint-card.js").Card, "text" | "marks" | "other">[]} */
    const depths = [
      { text: hint.where, marks: where, other: ["Tell me more", deeper] },
      { text: hint.reason, marks: why, other: ["Show the press", deeper] },
      { text: hint.press, marks: { ...why, suggested: [hint.cell] } },
    ];
    if (depth === depths.length) this.game.pencil.switch(false);
    this.card.show({
      title: `Hint ${depth} of ${depths.length}`,
      main: ["I’ll try it", () => this.card.close()],
      onLost: () => this.#teach(),
      ...depths[depth - 1],
    });
  }

  async #teach() {
    /** @type {SureMethod | null} */
    const method = await this.game.help.take("sure-method");
    if (method) this.#lead(method, method.summary);
  }

  async #leadOn() {
    const { help } = this.game;
    // A request that is under way will follow the new presses by itself.
    if (help.isBusy) return;
    /** @type {SureMethod | null} */
    const method = await help.take("sure-method");
    if (!this.#toPress) return;
    if (method) return this.#lead(method, method.step.reason);
    this.#stop();
  }

  /**
   * @param {SureMethod} method
   * @param {string} text
   */
  #lead({ summary, rules, step }, text) {
    const { parts, pencil } = this.game;
    const title = "The sure method";
    const stop = () => {
      this.#stop();
      this.game.draw();
    };
    this.#toPress = new Set(step.cells);
    pencil.switch(false);
    this.card.show({
      title: "Sure method: press the gold",
      text,
      marks: { clue: step.area, suggested: step.cells },
      other: [
        "Read the method",
        () => parts.ask({ title, text: [summary, ...rules], no: "Close" }),
      ],
      main: ["I’ll go on alone", stop],
    });
  }

  #stop() {
    this.#toPress = null;
    this.card.marks = {};
    this.card.close();
  }
}
