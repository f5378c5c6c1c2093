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
 * Null for someone with no points yet, or who chose the boards.
 * @param {Race} race
 * @param {Row | undefined} row
 */
export function placeOf({ standings }, row) {
  if (!row?.rank || !row.points) return null;
  return { place: ordinal(row.rank), field: standings.filter(({ rank }) => rank).length };
}
