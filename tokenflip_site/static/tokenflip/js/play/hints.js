// @ts-check
// Hints in three depths, the way back from a wrong turn, and the sure method step by step.

import { gettext, pgettext } from "../wording.js";
import { HintCard } from "./hint-card.js";

/** @import { Game } from "./game.js" */
/** @import { Card } from "./hint-card.js" */

/**
 * The answer of attempts/{id}/hint/.
 * @typedef {object} Hint
 * @property {string} technique
 * @property {string} where
 * @property {number[]} area
 * @property {string} reason
 * @property {number | null} clue
 * @property {number[]} unpressed
 * @property {string} press
 * @property {number} cell
 * @property {number} distance
 * @property {{undo: number, reason: string} | null} go_back
 * @property {OnMarks | null} on_marks
 */
/** @typedef {Pick<Hint, "where" | "area" | "reason" | "clue" | "press" | "cell"> & {verdict: string}} OnMarks */
/**
 * The answer of attempts/{id}/sure-method/.
 * @typedef {object} SureMethod
 * @property {string} summary
 * @property {string[]} rules
 * @property {{cells: number[], area: number[], reason: string}} step
 */

const DEPTHS = 3;
const CLOSE = pgettext("button", "Close");

export class Hints {
  /** @type {{hint: Hint, depth: number} | null} The hint for this position, as far as it has been read. */
  #read = null;
  /** @type {Set<number> | null} While the sure method leads: the presses left in its step. */
  #toPress = null;
  /** @type {number[]} */
  #presses;
  #marks = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.card = new HintCard(game.parts, () => game.draw());
    this.#presses = game.sync.presses;
  }

  /** Called before every drawing, because a hint holds for one position and its marks. */
  keepUp() {
    const marks = JSON.stringify(this.#marksToRead());
    if (marks !== this.#marks) {
      if (this.#read?.hint.on_marks) this.#stop();
      this.#marks = marks;
      this.#read = null;
    }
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

  async ask() {
    // A hint speaks of the board as it is.
    this.game.pencil.isPreviewing = false;
    this.game.draw();
    if (this.#read) return this.#show(this.#read.hint, Math.min(DEPTHS, this.#read.depth + 1));
    /** @type {Hint | null} */
    const answer = await this.game.help.take("hint", () => this.#marksToRead());
    if (!answer) return;
    /** @type {Hint} */
    const hint = answer.on_marks
      ? { ...answer, ...answer.on_marks, unpressed: [] }
      : this.game.rewordHint(answer);
    if (!hint.go_back) return this.#show(hint, 1);
    const { undo, reason } = hint.go_back;
    this.card.show({
      title: gettext("Going back is shorter"),
      text: reason,
      other: [gettext("Hint from here"), () => this.#show(hint, 1)],
      // Translators: a button that undoes some presses.
      main: [gettext("Go back"), () => this.game.undo(undo)],
      onLost: () => this.#teach(),
    });
  }

  /** Crosses alone count only in pencil. Otherwise they are left over from marks that were played. */
  #marksToRead() {
    const { pencil } = this.game;
    const marks = pencil.cells("press");
    const guesses = pencil.showing.filter(({ isGuess }) => isGuess).map(({ cell }) => cell);
    return pencil.isOn || marks.length ? { marks, ruled_out: pencil.cells("not"), guesses } : {};
  }

  /**
   * Marks that are finished, or that rest on a wrong guess, need one tap and no more thought.
   * @param {OnMarks | null} onMarks
   * @returns {Pick<Card, "text" | "marks" | "main"> | null}
   */
  #verdictOn(onMarks) {
    const { pencil, parts } = this.game;
    const wrong = pencil.showing.find(({ cell }) => cell === onMarks?.cell);
    if (onMarks?.verdict === "complete") {
      const label = parts.get("play-marks").textContent ?? "";
      return { text: onMarks.where, main: [label, () => pencil.playMarks()] };
    }
    if (!wrong?.isGuess) return null;
    const guess = pencil.showing.filter(({ isGuess, depth }) => isGuess && depth === wrong.depth);
    return {
      text: parts.get("hint-card").dataset.wrongGuess ?? "",
      marks: { band: guess.map(({ cell }) => cell) },
      main: [parts.get("rub-out").textContent ?? "", () => pencil.rubOut(wrong.depth)],
    };
  }

  /**
   * @param {Hint} hint
   * @param {number} depth
   */
  #show(hint, depth) {
    const onLost = () => this.#teach();
    const verdict = this.#verdictOn(hint.on_marks);
    // Switching the pencil changes which marks count, so it comes before the hint is kept.
    if (depth === DEPTHS) this.game.pencil.switch(Boolean(hint.on_marks));
    this.#read = { hint, depth };
    if (verdict) {
      const { parts } = this.game;
      /** @type {Card["other"]} */
      const other = [parts.get("hint-card").dataset.close ?? "", () => this.card.close()];
      return this.card.show({
        title: parts.get("hint").textContent ?? "",
        other,
        onLost,
        ...verdict,
      });
    }
    const isWrong = hint.on_marks?.verdict.startsWith("wrong");
    const deeper = () => this.#show(hint, depth + 1);
    const band = { band: hint.area };
    const where = isWrong ? {} : band;
    const why = { ...band, clue: hint.clue === null ? [] : [hint.clue], ruledOut: hint.unpressed };
    /** @type {Pick<Card, "text" | "marks" | "other">[]} */
    const depths = [
      { text: hint.where, marks: where, other: [gettext("Tell me more"), deeper] },
      {
        text: hint.reason,
        marks: why,
        other: [hint.on_marks ? gettext("Show me") : gettext("Show the press"), deeper],
      },
      { text: hint.press, marks: { ...why, [isWrong ? "clue" : "suggested"]: [hint.cell] } },
    ];
    this.card.show({
      title: gettext("Hint %(depth)s of %(total)s", { depth, total: DEPTHS }),
      main: [gettext("I’ll try it"), () => this.card.close()],
      lesson: hint.technique,
      onLost,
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
    const title = gettext("The sure method");
    const stop = () => {
      this.#stop();
      this.game.draw();
    };
    this.#toPress = new Set(step.cells);
    pencil.switch(false);
    this.card.show({
      // Translators: a title. The tokens to press are on gold squares.
      title: gettext("Sure method: press the gold"),
      text,
      marks: { clue: step.area, suggested: step.cells },
      other: [
        gettext("Read the method"),
        () => parts.ask({ title, text: [summary, ...rules], no: CLOSE }),
      ],
      main: [gettext("I’ll go on alone"), stop],
    });
  }

  #stop() {
    this.#toPress = null;
    this.card.marks = {};
    this.card.close();
  }
}
