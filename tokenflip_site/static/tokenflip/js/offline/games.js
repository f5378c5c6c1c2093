// @ts-check
// How a kept game stands, and what the offline page says of it.
import { readOutbox } from "../outbox.js";
import { replay } from "../play/scoring.js";
import { unsavedSolve } from "../play/warnings.js";
import { Position } from "../position.js";
import { currentAccount } from "../storage.js";
import { gettext, isolated, ngettext } from "../wording.js";
import { writeKept } from "./kept.js";
import { allKept, takeBoard } from "./stock.js";

/** @import { Kept } from "./kept.js" */

/** @type {Record<string, string>} */
const LEVELS = { Easy: gettext("Easy"), Medium: gettext("Medium"), Hard: gettext("Hard") };

export const ownGames = () => allKept().filter(({ account }) => account === currentAccount());

/** @param {Kept} kept */
export const isTodays = ({ daily }) => Boolean(daily && Date.now() < daily.endsAt);

/** @param {Kept} kept */
export function standingOf({ attempt }) {
  const presses = readOutbox(attempt.id) ?? attempt.presses;
  const { isSolved } = new Position(attempt).press(...presses);
  const isOver = isSolved || attempt.state !== "playing";
  const isSaved = presses.length <= attempt.presses.length;
  return { isSolved, isOver, isSaved, moves: replay(presses).score };
}

/** A daily's terms by this device's clock. Help needs the site. @param {Kept} kept */
export const termsOf = ({ daily }) => ({
  stake: null,
  ...(daily && { ...daily.terms, until: new Date(daily.closesAt).toISOString() }),
  help: false,
});

/** @param {Kept} kept */
export function describe(kept) {
  const { isSolved, isOver, isSaved, moves } = standingOf(kept);
  const { par } = kept.attempt;
  if (isOver) {
    const solved =
      moves === par
        ? // Translators: The number counts moves.
          ngettext("Solved in %(count)s. That is par.", "Solved in %(count)s. That is par.", moves)
        : ngettext(
            "Solved in %(count)s. Par is %(par)s.",
            "Solved in %(count)s. Par is %(par)s.",
            moves,
            { par },
          );
    const saving = isSaved
      ? gettext("Your result is saved.")
      : unsavedSolve(termsOf(kept), Date.now());
    return { result: isSolved ? solved : gettext("This game has ended."), note: saving };
  }
  let note = "";
  if (kept.daily && !isTodays(kept))
    note =
      Date.now() < kept.daily.closesAt
        ? gettext(
            "This is yesterday’s puzzle. It still counts if your solve reaches the site within the first hour of the new day.",
          )
        : gettext(
            "This puzzle’s day has closed. You can finish it, but it earns no rank, points or streak.",
          );
  return { result: ngettext("%(count)s move so far.", "%(count)s moves so far.", moves), note };
}

/** A board from the stock is named as it is shown, in the language of the day. @param {Kept} kept */
export const titleOf = ({ heading, about, level }) => {
  const facts = about.replace(/\d+×\d+/, isolated);
  return level
    ? { heading: gettext("Practice"), about: `${facts} · ${LEVELS[level]}` }
    : { heading, about: facts };
};

/** Begin a board from the stock. @param {string} level @returns {string | null} Its id. */
export function beginBoard(level) {
  const taken = takeBoard(level);
  if (!taken) return null;
  const { board, par } = taken;
  const id = crypto.randomUUID();
  writeKept(id, {
    attempt: { id, board, par, presses: [], state: "playing", assisted: false, elapsed_ms: 0 },
    account: currentAccount(),
    heading: "",
    about: `${board[0].length}×${board.length}`,
    level,
    startedAt: Date.now(),
    isUnknown: true,
  });
  return id;
}
