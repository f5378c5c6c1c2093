// @ts-check
// A Rush in play: the count, the misses and the line under the board.
import { byId, write } from "../dom.js";
import { RunPlay } from "../runs/run-play.js";

/** @import { RunSync } from "../runs/run-sync.js" */
/** @import { Run } from "../runs/standing.js" */

export class Rush extends RunPlay {
  /** @param {Run} run */
  constructor(run) {
    super(byId("rush"), run, {
      isEndless: true,
      lengthMs: 180_000,
      signInAgain: "Sign in again to go on with this Rush.",
      draw,
      onEnded: showResult,
    });
  }
}

/** @param {RunSync} sync */
function draw(sync) {
  const { cleared, misses, isOver, current } = sync.standing;
  write("cleared", String(cleared));
  byId("misses").setAttribute("aria-label", `${misses} of 3`);
  for (const [index, mark] of [...byId("misses").children].entries())
    mark.classList.toggle("spent", index < misses);
  if (isOver) return misses === 3 ? "That was the third miss." : "This Rush is over.";
  if (!current) return "Waiting for the next board…";
  const { number, par } = current;
  if (number === 1) return `Board 1: par ${par}.`;
  return sync.outcomeOf(sync.run.attempts[number - 2]) === "cleared"
    ? `Cleared! Board ${number}: par ${par}.`
    : `Missed. Board ${number}: par ${par}.`;
}

function showResult() {
  location.reload();
  // Back can bring this page out of the browser's cache.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
