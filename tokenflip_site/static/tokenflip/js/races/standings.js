// @ts-check
// The table of racers and the podium. Rows are kept between updates, so that no tap is lost.
import { byId, copyOf, write } from "../dom.js";
import { gettext, ngettext } from "../wording.js";
import { earnsMedal, nameOf, ordinal, pointsOf } from "./ranks.js";

/** @import { Race } from "./feed.js" */
/** @import { Row } from "./ranks.js" */

const PAR_POINTS = 100;
// A challenge's ties share a rank, and a phone has room for so many.
const PODIUM_STEPS = 5;

/** @type {(root: HTMLElement, selector: string) => HTMLElement} */
const within = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

export class Standings {
  /** @type {Map<number, {row: HTMLElement, drawn: string}>} */
  #rows = new Map();
  /** @type {Race | null} */
  #race = null;
  /** @type {number | undefined} */
  #myId;
  #onRemove;

  /** @param {(id: number, nickname: string) => void} onRemove */
  constructor(onRemove) {
    this.#onRemove = onRemove;
  }

  /**
   * @param {Race} race
   * @param {number | undefined} myId
   */
  draw(race, myId) {
    if (race === this.#race && myId === this.#myId) return;
    this.#race = race;
    this.#myId = myId;
    write("head-count", ngettext("%(count)s player", "%(count)s players", race.standings.length));
    const present = new Set(race.standings.map(({ id }) => id));
    for (const [id, { row }] of this.#rows) if (!present.has(id)) row.remove();
    const body = byId("standings");
    for (const [index, racer] of race.standings.entries()) {
      const row = this.#rowOf(racer, race.board_count);
      row.dataset.rank = String(earnsMedal(race, racer) ? racer.rank : null);
      row.classList.toggle("me", racer.id === myId);
      markTie(row, racer, race.standings[index - 1], race.standings[index + 1]);
      if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
    }
    if (race.final) drawPodium(race);
  }

  /**
   * @param {Row} racer
   * @param {number} boards
   */
  #rowOf(racer, boards) {
    const kept = this.#rows.get(racer.id) ?? { row: copyOf("racer"), drawn: "" };
    const { row, drawn } = kept;
    kept.drawn = JSON.stringify(racer);
    this.#rows.set(racer.id, kept);
    if (drawn === kept.drawn) return row;
    within(row, ".rank b").textContent = String(racer.rank ?? "–");
    within(row, "bdi").textContent = nameOf(racer);
    within(row, ".number").textContent = String(racer.points);
    within(row, "button").setAttribute(
      "aria-label",
      gettext("Remove %(name)s", { name: nameOf(racer) }),
    );
    within(row, "button").onclick = () => this.#onRemove(racer.id, nameOf(racer));
    const lane = within(row, ".lane");
    lane.setAttribute(
      "aria-label",
      gettext("%(solved)s of %(total)s solved", { solved: racer.solved, total: boards }),
    );
    lane.replaceChildren(...Array.from({ length: boards }, (_, index) => dot(racer.lane[index])));
    return row;
  }
}

/**
 * Groups a tie under one rank, as ranks.css does in every table.
 * @param {HTMLElement} row
 * @param {Row} racer
 * @param {Row | undefined} above
 * @param {Row | undefined} below
 */
function markTie(row, { rank }, above, below) {
  const { classList } = within(row, ".rank");
  classList.toggle("ties-above", rank !== null && above?.rank === rank);
  classList.toggle("ties-below", rank !== null && below?.rank === rank);
}

/** @param {number | undefined} points */
function dot(points) {
  const ended = points === PAR_POINTS ? "par" : points ? "over" : "gave-up";
  const className = points === undefined ? "" : ended;
  return Object.assign(document.createElement("i"), { className });
}

/** @param {Race} race */
function drawPodium({ standings }) {
  const best = standings.filter(({ rank, points }) => rank && rank <= 3 && points);
  const steps = best.slice(0, PODIUM_STEPS).map((racer) => {
    const step = copyOf("podium-step");
    step.dataset.rank = String(racer.rank);
    within(step, "bdi").textContent = nameOf(racer);
    within(step, "span").textContent = pointsOf(racer);
    within(step, "b").textContent = ordinal(racer.rank ?? 0);
    return step;
  });
  byId("podium").replaceChildren(...steps);
}
