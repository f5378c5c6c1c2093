// @ts-check
// A racer's place and points, in words.
import { gettext, language, ngettext, pgettext } from "../wording.js";

/** @import { Race } from "./feed.js" */
/** @typedef {Race["standings"][number]} Row */

const ORDINALS = new Intl.PluralRules(language, { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  const kind = ORDINALS.select(rank);
  // Translators: first place. Only French uses this, for 1.
  if (kind === "one") return pgettext("ordinal", "%(rank)sst", { rank });
  if (kind === "two") return pgettext("ordinal", "%(rank)snd", { rank });
  if (kind === "few") return pgettext("ordinal", "%(rank)srd", { rank });
  // Translators: a place in a race. Most languages use this for every number, 1 included.
  return pgettext("ordinal", "%(rank)sth", { rank });
}

/** Readers of every language share one feed, so it has this name in English. @param {Row} row */
export const nameOf = ({ player }) => (player === "Anonymous" ? gettext("Anonymous") : player);

export const pointsOf = (/** @type {Row | undefined} */ row) =>
  ngettext("%(count)s point", "%(count)s points", row?.points ?? 0);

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
