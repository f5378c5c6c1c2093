// @ts-check
// One board after a race: the coach's line or a racer's presses, a step at a time.

import { BoardView } from "../board.js";
import { CoachLine } from "../coach-line.js";
import { byId, dataIn } from "../dom.js";
import { Position } from "../position.js";

const { position, steps } = dataIn("setup");
const view = new BoardView(byId("board"));
new CoachLine(byId("coach-line"), { view, start: new Position(position), steps });
