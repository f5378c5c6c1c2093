// @ts-check
// "How to find it": the coach's line, on the editor's board.

import { post } from "../api.js";
import { CoachLine } from "../coach-line.js";
import { byId, onClick } from "../dom.js";
import { boardBody } from "../play-board.js";
import { gettext } from "../wording.js";

export class Coaching {
  #editor;
  #onOpen;
  /** @type {CoachLine | null} */
  #line = null;
  /** @type {symbol | null} */
  #question = null;

  /**
   * @param {import("../board-editor.js").BoardEditor} editor
   * @param {() => void} onOpen Called before the line takes the board.
   */
  constructor(editor, onOpen) {
    this.#editor = editor;
    this.#onOpen = onOpen;
    onClick(byId("coach"), () => this.#ask());
  }

  /** Also forgets a question on its way, since the board may have changed. */
  close() {
    this.#question = null;
    if (!this.#line) return;
    this.#line.dispose();
    this.#line = null;
    this.#editor.showAsBuilt();
    byId("coaching").hidden = true;
    byId("solution").hidden = false;
  }

  async #ask() {
    if (this.#question) return;
    const question = Symbol();
    this.#question = question;
    const body = { ...boardBody(this.#editor.position), explain: true };
    const { explanation, problem } = await post("solve/", body).catch((error) => ({
      problem: error.message,
    }));
    if (question !== this.#question) return;
    this.#question = null;
    if (explanation) this.#open(explanation);
    else
      byId("progress").textContent =
        problem ?? gettext("This board is too hard for the coach to explain.");
  }

  /** @param {{technique: string, label: string, steps: import("../coach-frames.js").Step[]}} explanation */
  #open({ technique, label, steps }) {
    this.#onOpen();
    const { view, position } = this.#editor;
    byId("solution").hidden = true;
    byId("coaching").hidden = false;
    for (const link of byId("coaching").querySelectorAll("a"))
      link.hidden = link.dataset.technique !== technique;
    byId("technique").textContent = label;
    const onClose = () => {
      this.close();
      byId("coach").focus();
    };
    this.#line = new CoachLine(byId("coach-line"), { view, start: position, steps, onClose });
    this.#line.focus();
  }
}
