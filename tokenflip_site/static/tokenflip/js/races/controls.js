// @ts-check
// The buttons and nickname forms of a race's page.
import { shieldFromDoubleTap } from "../dom.js";
import { gettext } from "../wording.js";
import { pageOf, signInIfExpired } from "./following.js";

/** @import { ApiError } from "../api.js" */
/** @import { Parts, Question } from "../play/parts.js" */
/** @import { Seat } from "./seat.js" */

const ENDING = {
  title: gettext("End it for everyone?"),
  text: [gettext("Nobody can join or play after this. The points so far stand.")],
  yes: gettext("Yes, end it"),
  no: gettext("Keep going"),
};
const STARTING_EMPTY = {
  title: gettext("Start with nobody in?"),
  text: [gettext("Anyone who joins later gets only the time that is left.")],
  yes: gettext("Yes, start"),
  no: gettext("Wait"),
};

export class Controls {
  #isBusy = false;
  #parts;
  #seat;

  /**
   * @param {Parts} parts
   * @param {Seat} seat
   * @param {() => boolean} isEmpty
   */
  constructor(parts, seat, isEmpty) {
    this.#parts = parts;
    this.#seat = seat;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      join: () => this.send("join"),
      leave: () => this.send("leave"),
      start: () => this.send("start", {}, isEmpty() ? STARTING_EMPTY : undefined),
      lock: () => this.#lock(true),
      unlock: () => this.#lock(false),
      end: () => this.send("end", {}, ENDING),
      rematch: () =>
        this.send("rematch").then((race) => race && location.assign(pageOf(race.code))),
    };
    for (const button of parts.root.querySelectorAll("[data-do]"))
      button.addEventListener("click", actions[button.getAttribute("data-do") ?? ""]);
    for (const form of parts.root.querySelectorAll("form[data-join]"))
      form.addEventListener("submit", (event) => this.#join(event, form));
  }

  /**
   * @param {number} racer
   * @param {string} nickname
   */
  remove(racer, nickname) {
    const text = [
      gettext("They leave the table, and cannot join again unless you let them back in."),
    ];
    const question = {
      title: gettext("Remove %(name)s?", { name: nickname }),
      text,
      yes: gettext("Yes, remove"),
      // Translators: a button: do not remove this one player.
      no: gettext("Keep them"),
    };
    this.send("remove", { racer }, question);
  }

  /**
   * @param {string} action
   * @param {object} [body]
   * @param {Question} [question]
   * @param {(text: string | null) => void} [showProblem]
   * @returns {Promise<any>} The answer, or null if there is none.
   */
  async send(action, body, question, showProblem = (text) => this.#parts.problem(text)) {
    if (this.#isBusy || (question && !(await this.#parts.ask(question)))) return null;
    this.#isBusy = true;
    showProblem(null);
    const isHost = this.#seat.own.is_host;
    try {
      const answer = await this.#seat.send(action, body);
      // Unlock takes the place of Lock, and the names close up over one that has gone.
      shieldFromDoubleTap(this.#parts.root);
      return answer;
    } catch (error) {
      const refusal = /** @type {ApiError} */ (error);
      if (isHost) signInIfExpired(refusal);
      showProblem(refusal.message);
      return null;
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {boolean} locked */
  async #lock(locked) {
    if (!(await this.send("lock", { locked }))) return;
    const opposite = this.#parts.root.querySelector(`[data-do="${locked ? "unlock" : "lock"}"]`);
    /** @type {HTMLElement} */ (opposite).focus();
  }

  /**
   * @param {Event} event
   * @param {Element} form
   */
  async #join(event, form) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    const answer = await this.send("join", { nickname: input.value }, undefined, (textContent) => {
      Object.assign(form.querySelector('[role="alert"]') ?? {}, { textContent });
      input.setAttribute("aria-invalid", String(Boolean(textContent)));
    });
    if (!answer) return;
    // This also puts a phone's keyboard away.
    input.blur();
    this.#parts.announce(gettext("You are in as %(name)s.", { name: answer.me.nickname }));
  }
}
