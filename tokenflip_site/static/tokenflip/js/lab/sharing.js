// The board's link, which is also the page's address, so a reload keeps the board.
import { byId } from "../dom.js";
import { shapeName } from "../named-shapes.js";
import { gettext } from "../wording.js";

// Proxies commonly refuse a request line of more than 8 KB.
const LONGEST_LINK = 7000;
// Safari refuses more than 100 changes of history in ten seconds, and a drag can make them.
const HISTORY_PAUSE_MS = 120;

function shapeQuery(position) {
  if (!position.shapes) return "";
  const name = shapeName(position);
  return name ? `&shape=${name}` : `&shapes=${position.shapes.map((shape) => shape.join(".")).join("-")}`;
}

export function linkTo(position) {
  const query = `board=${position.rows.join("/")}${position.wrap ? "&wrap=1" : ""}${shapeQuery(position)}`;
  const link = `${location.origin}${location.pathname}?${query}`;
  return link.length <= LONGEST_LINK ? link : null;
}

/** A board with too many shapes for a link is shared as text, to be pasted into the lab. */
export function showLink(position) {
  const link = linkTo(position);
  byId("link").value = link ?? JSON.stringify(position);
  byId("copy").textContent = link ? gettext("Copy link") : gettext("Copy as text");
  byId("share-status").textContent = link ? "" : gettext("This board is too detailed for a link. Its text can be pasted into the lab.");
}

let waiting = null;
let pause = null;

/** The history entry holds the board too, for one that is too detailed for a link. */
export function keepInAddress(position) {
  if (pause) return void (waiting = position);
  history.replaceState({ board: position.toJSON() }, "", linkTo(position) ?? location.pathname);
  waiting = null;
  pause = setTimeout(() => {
    pause = null;
    if (waiting) keepInAddress(waiting);
  }, HISTORY_PAUSE_MS);
}

export const keptBoard = () => history.state?.board;
