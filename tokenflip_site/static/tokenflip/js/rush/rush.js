// @ts-check
// A Rush in play: the count, the misses and the line under the board.
import { byId, write } from "../dom.js";
import { RunPlay } from "../runs/run-play.js";
import { gettext } from "../wording.js";

/** @import { RunSync } from "../runs/run-sync.js" */
/** @import { Run } from "../runs/standing.js" */

export class Rush extends RunPlay {
  /** @param {Run} run */
  constructor(run) {
    super(byId("rush"), run, {
      isEndless: true,
      lengthMs: 180_000,
      signInAgain: gettext("Sign in again to go on with this Rush."),
      draw,
      onEnded: showResult,
    });
  }
}

/** @param {RunSync} sync */
function draw(sync) {
  const { cleared, misses, isOver, current } = sync.standing;
  write("cleared", String(cleared));
  byId("misses").setAttribute(
    "aria-label",
    gettext("%(number)s of %(total)s", { number: misses, total: 3 }),
  );
  for (const [index, mark] of [...byId("misses").children].entries())
    mark.classList.toggle("spent", index < misses);
  if (isOver)
    return misses === 3 ? gettext("That was the third miss.") : gettext("This Rush is over.");
  if (!current) return gettext("Waiting for the next board…");
  const { number, par } = current;
  if (number === 1) return gettext("Board %(number)s: par %(par)s.", { number, par });
  return sync.outcomeOf(sync.run.attempts[number - 2]) === "cleared"
    ? // Translators: the last board was solved.
      gettext("Cleared! Board %(number)s: par %(par)s.", { number, par })
    : // Translators: the last board was not solved.
      gettext("Missed. Board %(number)s: par %(par)s.", { number, par });
}

function showResult() {
  location.reload();
  // Back can bring this page out of the browser's cache.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
