// @ts-check
// The elements of one game, and the ways it speaks to the player.
import { shieldFromDoubleTap } from "../dom.js";

/** @typedef {{title: string, text: string[], yes?: string, no: string}} Question */

export class Parts {
  /**
   * @param {HTMLElement} root An element that holds play/game.html.
   * @param {AbortSignal} signal Ends every listener, and closes an open question.
   */
  constructor(root, signal) {
    this.root = root;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#dialog.close(""));
    this.onClick("problem", () => this.problem(null));
  }

  /** @param {string} name */
  get(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-part="${name}"]`));
  }

  /**
   * @param {string} name
   * @param {() => unknown} action
   */
  onClick(name, action) {
    const button = this.get(name);
    const isEnabled = () => button.getAttribute("aria-disabled") !== "true";
    button.addEventListener("click", () => isEnabled() && action(), { signal: this.signal });
  }

  /**
   * Not `disabled`, which would drop the keyboard's focus.
   * @param {string} name
   * @param {boolean} isEnabled
   */
  enable(name, isEnabled) {
    this.get(name).setAttribute("aria-disabled", String(!isEnabled));
  }

  /**
   * Tell a screen reader.
   * @param {string} text
   */
  announce(text) {
    if (!this.signal.aborted) this.get("announcer").textContent = text;
  }

  /** @param {string | null} text Null clears it. */
  problem(text) {
    if (!this.signal.aborted)
      Object.assign(this.get("problem"), { hidden: !text, textContent: text ?? "" });
  }

  /**
   * @param {Question} question
   * @returns {Promise<boolean>} Whether the player said yes.
   */
  ask({ title, text, yes, no }) {
    const dialog = this.#dialog;
    if (dialog.open || this.signal.aborted) return Promise.resolve(false);
    const paragraphs = text.map((textContent) =>
      Object.assign(document.createElement("p"), { textContent }),
    );
    this.get("question-text").replaceChildren(...paragraphs);
    this.get("question-title").textContent = title;
    Object.assign(this.get("question-yes"), { hidden: !yes, textContent: yes ?? "" });
    this.get("question-no").textContent = no;
    dialog.setAttribute("aria-label", title);
    dialog.returnValue = "";
    dialog.showModal();
    shieldFromDoubleTap(dialog);
    return new Promise((resolve) => {
      const answer = () => {
        if (!this.signal.aborted) shieldFromDoubleTap(this.root);
        resolve(dialog.returnValue === "yes" && !this.signal.aborted);
      };
      dialog.addEventListener("close", answer, { once: true });
    });
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (this.get("question"));
  }
}
