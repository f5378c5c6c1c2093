// @ts-check
// "Challenge a friend": a link to this board that opens in play, with no solver beside it.
/** @import { BoardEditor } from "../board-editor.js" */

import { ApiError, post } from "../api.js";
import { byId, onClick } from "../dom.js";
import { linkTo } from "./sharing.js";

/** @param {BoardEditor} editor */
export function offerChallenge(editor) {
  const button = /** @type {HTMLElement} */ (byId("challenge"));
  const status = /** @type {HTMLElement} */ (byId("play-status"));

  /** The lab's address brings them back to the same board. @param {string | undefined} page */
  const askForAccount = (page) => {
    const { pathname, search } = new URL(linkTo(editor.position) ?? location.href);
    location.assign(`${page}?next=${encodeURIComponent(pathname + search)}`);
  };

  onClick(button, async () => {
    if (button.dataset.signUp) return askForAccount(button.dataset.signUp);
    const board = JSON.stringify(editor.position);
    try {
      // With the board as its key, a double tap or a second try makes one challenge.
      const race = await post("races/", { boards: [board], live: false, key: board });
      location.assign(`/r/${race.code}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 401) askForAccount(button.dataset.signIn);
      else status.textContent = error.message;
    }
  });
}
