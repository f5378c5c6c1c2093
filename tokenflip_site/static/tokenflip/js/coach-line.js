// @ts-check
// Steps the coach's line on a board, with each reason in a panel. Styled by coach-line.css.
import { framesOf } from "./coach-frames.js";
import { gettext, pgettext } from "./wording.js";

/** @type {Record<string, string[]>} Each kind of step's title, and the lesson that it links to. */
const TERMS = {
  symmetry: [pgettext("technique", "Symmetry"), "symmetry"],
  cross: [gettext("A whole cross"), "crosses"],
  edge: [gettext("Choose an edge"), "choosing-the-edge"],
  guess: [gettext("A guess"), "one-guess"],
  forced: [pgettext("technique", "Chase"), "chase"],
  "dead-end": [gettext("Dead end"), "dropping-a-line"],
  // Translators: a step's title: take back the presses that were tried.
  drop: [gettext("Rub it out"), "dropping-a-line"],
  done: [gettext("Solved")],
};
const MARKS = ["band", "clue", "ruled-out", "flagged", "suggested"];
const PANEL = `
  <div class="coach-line-words" role="status">
    <p class="coach-line-head"><b><a data-line="title"></a></b> <span data-line="count"></span></p>
    <p data-line="reason"></p>
  </div>
  <div class="coach-line-buttons">
    <button type="button" class="button" data-line="close"></button>
    <button type="button" class="button" data-line="back"></button>
    <button type="button" class="button primary" data-line="next"></button>
  </div>`;

/**
 * @typedef {object} Options
 * @property {import("./board.js").BoardView} view It is the line's until `dispose`.
 * @property {import("./position.js").Position} start
 * @property {import("./coach-frames.js").Step[]} steps
 * @property {(frame: import("./coach-frames.js").Frame, isLast: boolean) => void} [onStep]
 * @property {() => void} [onClose] Offers Close and Escape. The line is disposed of first.
 */

export class CoachLine {
  #panel;
  #options;
  #frames;
  #index = 0;
  #borrowed;
  #listening = new AbortController();

  /**
   * @param {HTMLElement} panel An empty element beside the board.
   * @param {Options} options
   */
  constructor(panel, options) {
    const { view, steps, onClose } = options;
    this.#panel = panel;
    this.#options = options;
    this.#frames = framesOf(steps);
    this.#borrowed = {
      onPress: view.onPress,
      onMark: view.onMark,
      aim: view.aim,
      confirmTaps: view.confirmTaps,
    };
    /** @param {number} cell */
    const onPress = (cell) => cell === this.#frames[this.#index].next && this.show(this.#index + 1);
    Object.assign(view, { onPress, onMark: null, aim: "cross", confirmTaps: false });

    panel.innerHTML = PANEL;
    panel.classList.add("coach-line");
    panel.hidden = false;
    this.#part("close").hidden = !onClose;
    this.#part("close").textContent = pgettext("button", "Close");
    this.#part("back").textContent = gettext("Back");
    this.#part("back").setAttribute("aria-label", gettext("Back a step"));
    const { signal } = this.#listening;
    this.#part("close").addEventListener("click", () => this.#close());
    this.#part("back").addEventListener("click", () => this.show(this.#index - 1));
    this.#part("next").addEventListener("click", () => this.show(this.#index + 1));
    panel.addEventListener("keydown", (event) => this.#key(event), { signal });
    this.show(0);
  }

  /** @param {number} index A frame, from 0. One out of range gives the nearest. */
  show(index) {
    const { view, start, onStep } = this.#options;
    const last = this.#frames.length - 1;
    const before = this.#frames[this.#index];
    this.#index = Math.max(0, Math.min(last, index));
    const frame = this.#frames[this.#index];

    view.show(start.press(...frame.pressed), /** @type {any} */ (before.next));
    // Translators: a screen reader says this of a token on the board.
    view.mark("band", frame.band, gettext("look here"));
    view.mark("ruled-out", frame.ruledOut);
    view.mark("clue", frame.clue === null ? [] : [frame.clue]);
    // Translators: a screen reader says this of a token that is still black.
    view.mark("flagged", frame.stuck, gettext("left black"));
    view.mark("suggested", frame.next === null ? [] : [frame.next], gettext("press this next"));
    const notes = frame.pressed.map((cell, order) => [
      cell,
      frame.guesses.includes(cell) ? "?" : `${order + 1}`,
    ]);
    view.annotate(frame.kind === "guess" ? [...notes, [frame.next, "?"]] : notes);

    this.#panel.dataset.kind = frame.kind;
    this.#showTerm(frame.kind);
    this.#part("count").textContent = gettext("Step %(step)s of %(total)s", {
      step: this.#index + 1,
      total: last + 1,
    });
    this.#part("reason").textContent = frame.reason;
    this.#part("next").textContent =
      frame.next === null ? gettext("Next step") : gettext("Press it");
    // Not `disabled`, which would drop the keyboard's focus.
    this.#part("back").setAttribute("aria-disabled", `${this.#index === 0}`);
    this.#part("next").setAttribute("aria-disabled", `${this.#index === last}`);
    onStep?.(frame, this.#index === last);
  }

  /** Brings the board and the reason into view together, and takes the keyboard. */
  focus() {
    for (const part of [this.#panel, this.#options.view.element])
      part.scrollIntoView({ block: "nearest" });
    // A status that arrives with its text is not read out, so the first reason describes the button.
    const next = this.#part("next");
    this.#part("reason").id = "coach-line-reason";
    next.setAttribute("aria-describedby", "coach-line-reason");
    next.focus({ preventScroll: true });
  }

  /** Empties the panel, and gives the view back, unmarked and at the start. */
  dispose() {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    const { view, start } = this.#options;
    Object.assign(view, this.#borrowed);
    for (const kind of MARKS) view.mark(kind, []);
    view.annotate([]);
    view.show(start);
    this.#panel.replaceChildren();
    this.#panel.hidden = true;
  }

  /** @param {string} kind */
  #showTerm(kind) {
    const [title = "", lesson] = TERMS[kind] ?? [];
    const link = this.#part("title");
    link.textContent = title;
    if (lesson) return link.setAttribute("href", `/learn/${lesson}/`);
    // Without its address the link would drop the keyboard's focus.
    if (link === document.activeElement) this.#part("next").focus();
    link.removeAttribute("href");
  }

  #close() {
    this.dispose();
    this.#options.onClose?.();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" && this.#options.onClose) return this.#close();
    // These follow the panel's buttons. The board has its own keys, which are never mirrored.
    const rightwards = document.dir === "rtl" ? -1 : 1;
    const wanted = {
      ArrowLeft: this.#index - rightwards,
      ArrowRight: this.#index + rightwards,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    this.show(wanted);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#panel.querySelector(`[data-line="${name}"]`));
  }
}
