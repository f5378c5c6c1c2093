// @ts-check
// What a player is asked before anything that would cost a rank, a rating or a streak.
import { formatMoment, gettext } from "../wording.js";

/**
 * What an attempt allows and what rides on it, from puzzles/play/terms.py.
 * @typedef {object} Terms
 * @property {"rank" | "rating" | null} stake
 * @property {boolean} help Hints and Preview are offered.
 * @property {boolean} [streak] The player has a streak, and needs this solve to keep it.
 * @property {number} [restDays] How many the player holds. An offline page does not know.
 * @property {string | null} [until] When the stake and the streak lapse.
 */
/** @typedef {"hint" | "preview" | "restart" | "give-up"} Action */

const HELP_COSTS = {
  hint: {
    title: gettext("Take a hint?"),
    yes: gettext("Show a hint"),
    rank: gettext("A hint costs your rank and points for this puzzle."),
    rating: gettext("A hint makes this board count as a loss for your rating."),
  },
  preview: {
    title: gettext("Preview your marks?"),
    yes: gettext("Show the preview"),
    rank: gettext("Preview is help, like a hint. It costs your rank and points for this puzzle."),
    rating: gettext(
      "Preview is help, like a hint. It makes this board count as a loss for your rating.",
    ),
  },
};
const RESTART_COSTS = {
  rank: gettext(
    "The board goes back to its start, but the moves that you have made still count for your rank.",
  ),
  rating: gettext(
    "The board goes back to its start, but the moves that you have made still count for your rating.",
  ),
};
const GIVING_UP_COSTS = {
  rank: gettext("This puzzle will earn you no rank or points."),
  rating: gettext("This board will count as a loss for your rating."),
};

/** @param {Terms} terms */
function streakCost({ restDays }) {
  if (restDays === undefined)
    return gettext(
      "Your streak will end, unless you have a rest day. Solving it with hints would keep the streak.",
    );
  return restDays
    ? gettext(
        "This uses a rest day, so your streak goes on. Solving it with hints would save the rest day.",
      )
    : gettext("Your streak will end. Solving it with hints would keep the streak.");
}

/**
 * What to say of a solve that has yet to reach the site.
 * @param {Terms} terms
 * @param {number} now
 */
export function unsavedSolve({ stake, streak, until }, now) {
  const kept = gettext(
    "Not saved yet. Your solve is kept here, and is sent when you are back online.",
  );
  if (!until || !(stake || streak)) return kept;
  if (now >= Date.parse(until))
    return [kept, gettext("The day has closed, so it earns no rank, points or streak.")].join(" ");
  const closing = formatMoment(until, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const risk = gettext(
    "Its clock runs until then. If the day closes first (%(closing)s), it earns no rank, points or streak.",
    { closing },
  );
  return `${kept} ${risk}`;
}

/**
 * @param {Action} action
 * @param {Terms} terms
 * @param {{assisted: boolean, now: number}} state
 * @returns {import("./parts.js").Question | null} Null when there is nothing to lose.
 */
export function warningFor(action, terms, { assisted, now }) {
  const isOpen = !terms.until || now < Date.parse(terms.until);
  const stake = isOpen && !assisted ? terms.stake : null;
  const streak = isOpen && terms.streak;
  if (action === "give-up") {
    const text = [
      terms.help
        ? gettext("This ends the game and shows the solution.")
        : gettext("This ends your try."),
    ];
    if (stake) text.push(GIVING_UP_COSTS[stake]);
    if (streak) text.push(streakCost(terms));
    return {
      title: gettext("Give up?"),
      text,
      yes: gettext("Yes, give up"),
      no: gettext("Keep trying"),
    };
  }
  if (!stake) return null;
  if (action === "restart") {
    return {
      title: gettext("Restart?"),
      text: [RESTART_COSTS[stake]],
      yes: gettext("Yes, restart"),
      no: gettext("Keep going"),
    };
  }
  const { title, yes, [stake]: cost } = HELP_COSTS[action];
  const text = streak ? [cost, gettext("Solving it will still keep your streak.")] : [cost];
  return { title, text, yes, no: gettext("Keep trying") };
}
