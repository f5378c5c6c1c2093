// @ts-check
// One board after a race: the coach's line or a racer's presses, a step at a time.
import { BoardView } from "../board.js";
import { CoachLine } from "../coach-line.js";
import { Position } from "../position.js";
import { element } from "../runs/elements.js";
import { RaceFeed } from "./feed.js";
import { followRematch } from "./following.js";

const { position, steps, race } = JSON.parse(element("setup").textContent ?? "");
const view = new BoardView(element("board"));
new CoachLine(element("coach-line"), { view, start: new Position(position), steps });
if (race) followRematch(new RaceFeed(race));
