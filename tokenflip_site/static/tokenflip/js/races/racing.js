// @ts-check
// A race or a challenge in play: the board's number, the racer's place and the line under the board.
import { byId, write } from "../dom.js";
import { shapeName } from "../named-shapes.js";
import { replay } from "../play/scoring.js";
import { Position } from "../position.js";
import { RunPlay } from "../runs/run-play.js";
import { gettext, ngettext } from "../wording.js";
import { placeOf, pointsOf } from "./ranks.js";

/** @import { RunSync } from "../runs/run-sync.js" */
/** @import { Run, RunAttempt } from "../runs/standing.js" */
/** @import { RaceFeed } from "./feed.js" */
/** @import { Seat } from "./seat.js" */

const GIVING_UP = {
  title: gettext("Give up this board?"),
  text: [gettext("It scores no points, and you cannot come back to it.")],
  yes: gettext("Yes, give up"),
  no: gettext("Keep trying"),
};
const SHAPES = {
  cross: "",
  diagonal: gettext("A press flips an X."),
  square: gettext("A press flips a 3×3 block."),
  knight: gettext("A press also flips the tokens a knight’s move away."),
  own: gettext("Different tokens flip different patterns."),
};

/**
 * @param {Run} run
 * @param {{feed: RaceFeed, seat: Seat, onEnded: () => void}} room
 */
export function playRace(run, { feed, seat, onEnded }) {
  let said = { number: 0, news: "" };
  /** @param {RunSync} sync */
  const draw = (sync) => {
    const { current } = sync.standing;
    const { board_count: count } = feed.race;
    const standing = placeOf(feed.race, seat.row);
    write("place", standing?.place ?? "–");
    // Translators: follows a place, as in "2nd of 5".
    write("field", standing ? gettext("of %(field)s", { field: standing.field }) : "");
    write("points", pointsOf(seat.row));
    if (!current) {
      const isLast = sync.run.ended_at || sync.run.attempts.length === count;
      return isLast ? gettext("You have finished.") : gettext("Waiting for the next board…");
    }
    write("board-number", String(current.number));
    if (said.number !== current.number)
      said = { number: current.number, news: news(sync, current) };
    return said.news;
  };
  return new RunPlay(byId("race"), run, {
    isEndless: false,
    lengthMs: (feed.race.seconds ?? 0) * 1000,
    signInAgain: gettext("Sign in again to go on with these boards."),
    beforeGivingUp: GIVING_UP,
    draw,
    onEnded,
  });
}

/**
 * @param {RunSync} sync
 * @param {RunAttempt} current
 */
function news(sync, current) {
  const shape = SHAPES[shapeName(new Position(current)) ?? "own"];
  const twists = [shape, current.wrap ? gettext("The edges wrap.") : ""].filter(Boolean);
  if (twists.length) return twists.join(" ");
  const before = sync.run.attempts[current.number - 2];
  if (!before)
    return gettext(
      "Make every token white. Par is the fewest moves possible. A press flips a cross.",
    );
  const next = gettext("Board %(number)s: par %(par)s.", {
    number: current.number,
    par: current.par,
  });
  if (sync.outcomeOf(before) !== "cleared")
    return [gettext("You gave that one up."), next].join(" ");
  const { score } = replay(sync.playOf(before).presses);
  if (score === before.par) return [gettext("Solved at par!"), next].join(" ");
  return [ngettext("Solved in %(count)s move.", "Solved in %(count)s moves.", score), next].join(
    " ",
  );
}
