// @ts-check
// A racer's place and points, in words.
import { counted } from "../wording.js";

/** @import { Race } from "./feed.js" */
/** @typedef {Race["standings"][number]} Row */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

export const ordinal = (/** @type {number} */ rank) => `${rank}${ENDINGS[ORDINALS.select(rank)]}`;

export const pointsOf = (/** @type {Row | undefined} */ row) => counted(row?.points ?? 0, "point");

/**
 * Null for someone with no points yet, who chose the boards, or who has no rival.
 * @param {Race} race
 * @param {Row | undefined} row
 */
export function placeOf({ standings }, row) {
  const field = standings.filter(({ rank }) => rank).length;
  return row?.rank && row.points && field > 1 ? { place: ordinal(row.rank), field } : null;
}

/**
 * How a challenge's one board went against the score to beat. Null until it has ended.
 * @param {Race} race
 * @param {Row} row
 * @param {number | undefined} moves
 */
export function verdictOf({ score_to_beat: mark }, row, moves) {
  if (!mark || !row.rank || moves === undefined) return null;
  if (!row.solved) return "gave-up";
  if (moves === mark) return "matched";
  return moves < mark ? "beaten" : "missed";
}

/**
 * Nobody earns one with no points, or with fewer than the host's score to beat.
 * @param {Race} race
 * @param {Row} row
 */
export function earnsMedal({ score_to_beat: mark, standings }, { rank, points }) {
  const setter = mark ? standings.find((other) => !other.rank) : undefined;
  return Boolean(rank && points) && points >= (setter?.points ?? 0);
}
