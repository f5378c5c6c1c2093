// @ts-check
// A race or a challenge in play: the board's number, the racer's place and the line under the board.
import { byId, write } from "../dom.js";
import { shapeName } from "../named-shapes.js";
import { replay } from "../play/scoring.js";
import { Position } from "../position.js";
import { RunPlay } from "../runs/run-play.js";
import { counted } from "../wording.js";
import { placeOf, pointsOf } from "./ranks.js";

/** @import { RunSync } from "../runs/run-sync.js" */
/** @import { Run, RunAttempt } from "../runs/standing.js" */
/** @import { RaceFeed } from "./feed.js" */
/** @import { Seat } from "./seat.js" */

const GIVING_UP = {
  title: "Give up this board?",
  text: ["It scores no points, and you cannot come back to it."],
  yes: "Yes, give up",
  no: "Keep trying",
};
const SHAPES = {
  cross: "",
  diagonal: "A press flips an X.",
  square: "A press flips a 3×3 block.",
  knight: "A press also flips the tokens a knight’s move away.",
  own: "Different tokens flip different patterns.",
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
    write("field", standing ? `of ${standing.field}` : "");
    write("points", pointsOf(seat.row));
    if (!current) {
      const isLast = sync.run.ended_at || sync.run.attempts.length === count;
      return isLast ? "You have finished." : "Waiting for the next board…";
    }
    write("board-number", String(current.number));
    if (said.number !== current.number)
      said = { number: current.number, news: news(sync, current) };
    return said.news;
  };
  return new RunPlay(byId("race"), run, {
    isEndless: false,
    lengthMs: (feed.race.seconds ?? 0) * 1000,
    signInAgain: "Sign in again to go on with these boards.",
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
  const twists = [shape, current.wrap ? "The edges wrap." : ""].filter(Boolean);
  if (twists.length) return twists.join(" ");
  const before = sync.run.attempts[current.number - 2];
  if (!before)
    return "Make every token white. Par is the fewest moves possible. A press flips a cross.";
  const next = `Board ${current.number}: par ${current.par}.`;
  if (sync.outcomeOf(before) !== "cleared") return `You gave that one up. ${next}`;
  const { score } = replay(sync.playOf(before).presses);
  if (score === before.par) return `Solved at par! ${next}`;
  return `Solved in ${counted(score, "move")}. ${next}`;
}
