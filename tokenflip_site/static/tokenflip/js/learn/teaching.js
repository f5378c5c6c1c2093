// @ts-check
// Plays a lesson's beats. A wrong tap changes nothing on the board, and is answered.

import { BoardView } from "../board.js";
import { byId, shieldFromDoubleTap } from "../dom.js";
import { BLANK, guessed, marked as withMark } from "../play/marks.js";
import { drawPlan } from "../play/pencil.js";
import { Position } from "../position.js";
import { gettext } from "../wording.js";
import { drawButtons } from "./buttons.js";

/** @import { Plan } from "../play/marks.js" */
/** @typedef {{say: string, clue: number[]}} Answer */
/**
 * As puzzles/learn/teaching/script.py describes it.
 * @typedef {object} Beat
 * @property {string} say
 * @property {{board: string[]}} start
 * @property {number} par
 * @property {number[]} pressed
 * @property {boolean} in_pencil
 * @property {number[]} marked
 * @property {number[]} ruled_out
 * @property {number[]} guesses
 * @property {Plan["tried"]} tried
 * @property {Record<string, number[]>} lights
 * @property {number[][]} wanted
 * @property {Record<number, Answer>} answers
 * @property {string} otherwise
 * @property {{label: string, answer: Answer | null}[]} choices
 */

const LIGHTS = {
  band: gettext("highlighted"),
  // Translators: a screen reader says this of a token on the board.
  clue: gettext("ringed"),
  // Translators: a screen reader says this of a token on the board.
  suggested: gettext("on gold"),
  flagged: gettext("not this one"),
};
const ONE_MORE = gettext("Keep going in the same way.");

/**
 * A beat's marks, as the game's own pencil would hold them.
 * @param {Beat} beat
 * @param {number[]} marked
 */
function planOf({ guesses, ruled_out, tried }, marked) {
  const edge = ruled_out.filter((cell) => guesses.includes(cell));
  let plan = guessed({ ...BLANK, tried }, edge, []);
  for (const cell of marked) plan = (guesses.includes(cell) ? guessed : withMark)(plan, [cell], []);
  for (const cell of ruled_out.filter((cell) => !edge.includes(cell)))
    plan = withMark(withMark(plan, [cell], []), [cell], []);
  return plan;
}

export class Teaching {
  #view = new BoardView(byId("beat-board"));
  #index = 0;
  /** @type {number[]} The taps of this beat so far. */
  #taken = [];

  /**
   * @param {Beat[]} beats
   * @param {{onBeat: (index: number) => void, onEnd: () => void}} listeners
   */
  constructor(beats, listeners) {
    this.beats = beats;
    this.listeners = listeners;
  }

  get #beat() {
    return this.beats[this.#index];
  }

  get #left() {
    return this.#beat.wanted.flat().filter((cell) => !this.#taken.includes(cell));
  }

  /** @param {number} index */
  show(index) {
    if (index === this.beats.length) return this.listeners.onEnd();
    this.#index = index;
    this.#taken = [];
    const { say, choices, otherwise } = this.#beat;
    const takesTaps = Boolean(otherwise);
    Object.assign(this.#view, {
      onPress: takesTaps ? (/** @type {number} */ cell) => this.#tap(cell) : null,
      aim: this.#beat.in_pencil ? "cell" : "cross",
    });
    this.#draw(
      gettext("Step %(step)s of %(total)s", { step: index + 1, total: this.beats.length }),
      say,
    );
    const row = byId("beat-buttons");
    row.classList.toggle("with-back", index > 0);
    drawButtons(row, [
      ...(index ? [{ label: gettext("Back"), action: () => this.#turnTo(index - 1) }] : []),
      ...(takesTaps ? [{ label: gettext("Show me"), action: () => this.#help() }] : []),
      ...choices.map(({ label, answer }) => ({
        label,
        action: () => (answer ? this.#refuse(answer) : this.#turnTo(index + 1)),
        isMain: choices.length === 1 && !takesTaps,
      })),
    ]);
    this.listeners.onBeat(index);
  }

  /** @param {number} index */
  #turnTo(index) {
    shieldFromDoubleTap(byId("beat-buttons"));
    this.show(index);
  }

  /** @param {number} cell */
  #tap(cell) {
    const { wanted, answers, otherwise, marked, pressed } = this.#beat;
    const group = wanted.find((cells) => cells.includes(cell));
    // Most likely the second half of a double tap.
    if (
      this.#taken.includes(cell) ||
      (!group && (marked.includes(cell) || pressed.at(-1) === cell))
    )
      return;
    if (!group)
      return this.#refuse(answers[cell] ?? { say: otherwise, clue: this.#beat.lights.clue ?? [] }, [
        cell,
      ]);
    this.#taken.push(...group);
    if (!this.#left.length) return this.show(this.#index + 1);
    const reason = answers[cell];
    // Translators: "Right" means correct.
    this.#draw(gettext("Right, and there is more"), reason?.say ?? ONE_MORE, {
      clue: reason?.clue ?? [],
    });
  }

  /**
   * @param {Answer} answer
   * @param {number[]} [flagged]
   */
  #refuse({ say, clue }, flagged = []) {
    this.#draw(gettext("Not quite"), say, { clue, flagged });
    byId("beat-coach").classList.add("wrong");
  }

  #help() {
    if (!this.#left.length)
      return this.#draw(gettext("Like this"), gettext("Every highlighted token would end white."));
    this.#draw(gettext("Tap the gold"), this.#beat.say, { suggested: this.#left });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {Record<string, number[]>} [extraLights]
   */
  #draw(title, text, extraLights = {}) {
    const beat = this.#beat;
    const pressed = beat.in_pencil ? beat.pressed : [...beat.pressed, ...this.#taken];
    const marked = beat.in_pencil ? [...beat.marked, ...this.#taken] : [];
    const lights = { ...beat.lights, ...extraLights };
    const position = new Position(beat.start).press(...pressed);
    this.#view.show(position);
    drawPlan(this.#view, position.isSolved ? BLANK : planOf(beat, marked), []);
    for (const [kind, spoken] of Object.entries(LIGHTS))
      this.#view.mark(kind, lights[kind] ?? [], spoken);
    // A board that is solved at par shows how.
    const isPar = position.isSolved && pressed.length === beat.par;
    this.#view.annotate(isPar ? pressed.map((cell, order) => [cell, `${order + 1}`]) : []);
    byId("beat-board").classList.toggle("won", position.isSolved);
    byId("beat-moves").textContent = `${pressed.length}`;
    byId("beat-par").textContent = `${beat.par}`;
    byId("beat-marked").textContent = gettext("%(number)s of %(total)s", {
      number: marked.length,
      total: beat.par,
    });
    byId("beat-tally").hidden = !beat.in_pencil;
    byId("beat-tally").classList.toggle("over", marked.length > beat.par);
    byId("beat-coach").classList.remove("wrong");
    byId("beat-title").textContent = title;
    byId("beat-text").textContent = text;
  }
}
