// What stands in for the board before Play: a warm-up for newcomers, or blank tokens.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { element } from "./elements.js";

const WARM_UP_MOVES = [0, 8];

export function showCover([width, height]) {
  const cover = element("intro-board");
  new BoardView(cover).show(Position.blank(width, height));
  cover.classList.add("covered");
  cover.inert = true;
}

export function showWarmUp(described) {
  // Every 3×3 board has one solution, so what remains of it is known by counting presses.
  const needed = new Set(WARM_UP_MOVES);
  const board = new BoardView(element("intro-board"), { label: "Warm-up board", onPress: press });
  coach("Warm up: press the token on gold. It turns over, and so do its neighbours. Make them all white.");
  board.show(new Position(described));

  function press(cell) {
    const helped = needed.delete(cell);
    if (!helped) needed.add(cell);
    if (!needed.size) board.onPress = null;
    board.show(board.position.press(cell), cell);
    if (!needed.size) coach("All white! That is the whole game. Now try the real one, in as few moves as you can.");
    else if (!helped) coach("That turned the wrong tokens. Press it again to undo it.", cell);
    else coach(needed.size === 1 ? "Good. One more press turns the rest white." : "Good. Press the token on gold next.");
  }

  function coach(text, next = [...needed][0]) {
    element("coach").textContent = text;
    board.mark("suggested", next === undefined ? [] : [next], "press this next");
  }
}
