// @ts-check
// Draws people: as names in the lobby, in lanes, and on the podium.
import { byId, copyOf, write } from "../../dom.js";
import { figure, gettext, ngettext } from "../../wording.js";
import { earnsMedal, nameOf } from "../ranks.js";
import { LEADERS, lanesShown, MOST_LANES, marksOf } from "./scenes.js";

/** @import { Race, Standing } from "../feed.js" */

const PODIUM = 3;
// Of the names' size, from the largest that is worth trying to the smallest that can be read.
const NAME_SCALES = [1.5, 1.25, 1, 0.85, 0.7];

/**
 * Gives each standing an item of the list, and keeps those it had, so that they can be seen to move.
 * @param {HTMLElement} list
 * @param {Standing[]} standings
 */
function drawPlaces(list, standings) {
  const items = /** @type {HTMLElement[]} */ ([...list.children]);
  const tops = new Map(items.map((item) => [item, item.offsetTop]));
  const wanted = standings.map(({ id, rank, points }, index) => {
    const item = items.find(({ dataset }) => dataset.id === `${id}`) ?? copyOf("place");
    Object.assign(item.dataset, { id, medal: points && rank ? rank : "" });
    const tiesWith = (/** @type {number} */ other) =>
      Boolean(points && rank) && standings[other]?.rank === rank;
    item.classList.toggle("ties-above", tiesWith(index - 1));
    item.classList.toggle("ties-below", tiesWith(index + 1));
    const [rankPart, namePart, , pointsPart] = item.children;
    rankPart.textContent = points && rank ? `${rank}` : "–";
    namePart.textContent = nameOf(standings[index]);
    pointsPart.textContent = figure(points);
    return item;
  });
  if (wanted.length === items.length && wanted.every((item, index) => item === items[index]))
    return wanted;
  list.replaceChildren(...wanted);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return wanted;
  for (const item of wanted) {
    const top = tops.get(item);
    const from =
      top === undefined ? { opacity: 0 } : { transform: `translateY(${top - item.offsetTop}px)` };
    item.animate([{ ...from, offset: 0 }], { duration: 280, easing: "ease-out" });
  }
  return wanted;
}

/**
 * @param {Race} race
 * @param {number} turn
 */
export function drawLanes({ standings, board_count }, turn) {
  const [list, shown] = [byId("lanes"), lanesShown(standings, turn)];
  list.style.setProperty("--lanes", `${Math.max(shown.length, 4)}`);
  list.style.setProperty("--boards", `${board_count}`);
  drawPlaces(list, shown).forEach((item, index) => {
    item.classList.toggle("last-leader", standings.length > MOST_LANES && index === LEADERS - 1);
    const boards = /** @type {HTMLElement} */ (item.querySelector(".boards"));
    boards.setAttribute(
      "aria-label",
      gettext("%(solved)s of %(total)s solved", {
        solved: shown[index].solved,
        total: board_count,
      }),
    );
    marksOf(shown[index], board_count).forEach((mark, board) => {
      (boards.children[board] ?? boards.appendChild(document.createElement("i"))).className = mark;
    });
  });
}

/** @param {Race} race */
export function drawPodium(race) {
  const placed = race.standings.filter((racer) => earnsMedal(race, racer));
  drawPlaces(byId("podium"), placed.slice(0, PODIUM));
  drawPlaces(byId("chasers"), placed.slice(PODIUM, MOST_LANES));
}

/**
 * The newest come first, since they are the ones who are looking for their name.
 * @param {Race} race
 */
export function drawNames({ standings }) {
  const list = byId("names");
  const names = standings.map((racer) =>
    Object.assign(document.createElement("li"), { textContent: nameOf(racer), dir: "auto" }),
  );
  list.replaceChildren(...names.reverse());
  for (const scale of NAME_SCALES) {
    list.style.setProperty("--scale", `${scale}`);
    if (list.scrollHeight <= list.clientHeight) break;
  }
  const cut = names.filter((name) => name.offsetTop + name.offsetHeight > list.clientHeight + 1);
  for (const name of cut) name.remove();
  const empty = names.length ? "" : gettext("Nobody has joined yet.");
  write(
    "more-names",
    // Translators: more players, whose names do not fit.
    cut.length ? ngettext("And %(count)s more.", "And %(count)s more.", cut.length) : empty,
  );
}
