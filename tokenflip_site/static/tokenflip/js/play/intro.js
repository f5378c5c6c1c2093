// What stands in for the board before Play: a warm-up, or blank tokens.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { element, shieldFromDoubleTap } from "./elements.js";
import { WarmUp } from "./warm-up.js";

export function showCover([width, height]) {
  const cover = element("intro-board");
  new BoardView(cover).show(Position.blank(width, height));
  cover.classList.add("covered");
  cover.inert = true;
}

export function showWarmUp({ warm_up, has_twist, easy_boards }) {
  const warmUp = new WarmUp(element("intro-board"), element("coach"));
  const praise = has_twist
    ? "All white! A press works just like that on the real one."
    : "All white! That is the whole game. Now try the real one, in as few moves as you can.";
  warmUp.play(warm_up, { isGuided: true, praise });
  if (easy_boards) offerEasyBoards(warmUp, easy_boards);
}

/** Play stays on offer throughout, so any of them can be skipped. */
function offerEasyBoards(warmUp, boards) {
  const button = element("easy-boards");
  let played = 0;

  function recommend(next) {
    for (const choice of [button, element("start")]) choice.classList.toggle("primary", choice === next);
  }

  button.addEventListener("click", () => {
    const board = boards[played++];
    const isLast = played === boards.length;
    const praise = isLast ? "All white! Now for the real one. Take your time." : "All white! Ready for the next one?";
    const advice = `Board ${played} of ${boards.length}. ${board.advice}`;
    button.textContent = "Next easy board";
    button.hidden = isLast;
    recommend(null);
    warmUp.play({ ...board, advice }, { isGuided: false, praise, onSolved: () => recommend(isLast ? element("start") : button) });
    warmUp.view.focus();
    shieldFromDoubleTap(button.parentElement);
  });
}

/** Beside a board that is already in play, where a press to find out would cost a move. */
export function showTwist(board) {
  const warmUp = new WarmUp(element("twist-board"), element("twist-coach"));
  warmUp.play(board, { isGuided: true, praise: "All white! A press works just like that on your board." });
}
