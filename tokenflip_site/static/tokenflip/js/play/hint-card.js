// @ts-check
// The card that stands in for the controls while a hint is read, and the marks that go with it.
import { shieldFromDoubleTap } from "../dom.js";

/** @typedef {[label: string, action: () => unknown]} Choice */
/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} text
 * @property {string} [lesson] The name of the lesson that teaches this.
 * @property {Choice} main
 * @property {Choice} [other]
 * @property {() => unknown} [onLost] What "I'm lost" does, where it is offered.
 * @property {Partial<Record<"band" | "clue" | "ruledOut" | "suggested", number[]>>} [marks]
 */

export class HintCard {
  /** @type {NonNullable<Card["marks"]>} They stay on the board after the card is put away. */
  marks = {};
  /** @type {Card | null} */
  #card = null;

  /**
   * @param {import("./parts.js").Parts} parts
   * @param {() => void} redraw
   */
  constructor(parts, redraw) {
    this.parts = parts;
    this.redraw = redraw;
    parts.onClick("hint-main", () => this.#card?.main[1]());
    parts.onClick("hint-other", () => this.#card?.other?.[1]());
    parts.onClick("lost", () => this.#card?.onLost?.());
    parts.signal.addEventListener("abort", () => this.close());
  }

  /** @param {Card} card */
  show(card) {
    const { parts } = this;
    const hadFocus = parts.get("dock").contains(document.activeElement);
    this.#card = card;
    this.marks = card.marks ?? {};
    parts.get("hint-title").textContent = card.title;
    parts.get("hint-text").textContent = card.text;
    parts.get("hint-main").textContent = card.main[0];
    Object.assign(parts.get("hint-other"), {
      hidden: !card.other,
      textContent: card.other?.[0] ?? "",
    });
    const link = parts.get("hint-lesson");
    Object.assign(link, { hidden: !card.lesson, href: `${link.dataset.course}${card.lesson}/` });
    parts.get("lost").hidden = !card.onLost;
    this.#setOpen(true);
    if (hadFocus) parts.get(card.other ? "hint-other" : "hint-main").focus({ preventScroll: true });
    parts.get("hint-card").scrollIntoView({ block: "nearest" });
    parts.announce(card.text);
    this.redraw();
  }

  close() {
    const hadFocus = this.parts.get("hint-card").contains(document.activeElement);
    this.#setOpen(false);
    this.#card = null;
    if (hadFocus) this.parts.get("hint").focus({ preventScroll: true });
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    const dock = this.parts.get("dock");
    // Other buttons have come to where the finger is.
    if (this.#card) shieldFromDoubleTap(dock);
    dock.classList.toggle("hinting", isOpen);
    this.parts.get("hint-card").hidden = !isOpen;
  }
}
