// @ts-check
// "Send it to the curators": on to the page that asks for a title, with the board in its address.
/** @import { Position } from "../position.js" */
import { byId, onClick } from "../dom.js";
import { gettext } from "../wording.js";
import { linkTo } from "./sharing.js";

const TOO_DETAILED = gettext(
  "A board with so many different flip patterns cannot be sent from the lab.",
);

/** @param {{position: Position}} editor */
export function offerSending(editor) {
  const button = /** @type {HTMLElement} */ (byId("send"));
  const status = /** @type {HTMLElement} */ (byId("send-status"));
  onClick(button, () => {
    const link = linkTo(editor.position);
    status.textContent = link ? "" : TOO_DETAILED;
    if (link) location.assign(`${button.dataset.url}${new URL(link).search}`);
  });
}
