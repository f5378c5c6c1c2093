// What stands in for the board before Play: a warm-up, or blank tokens.
import { byId, shieldFromDoubleTap } from "../dom.js";
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { WarmUp } from "./warm-up.js";
import { gettext } from "../wording.js";

export function showCover([width, height]) {
  const cover = byId("intro-board");
  new BoardView(cover).show(Position.blank(width, height));
  cover.classList.add("covered");
  cover.inert = true;
}

export function showWarmUp({ warm_up, has_twist, easy_boards }) {
  const warmUp = new WarmUp(byId("intro-board"), byId("coach"));
  const praise = has_twist ? gettext("All white! A press works just like that on the real one.") : gettext("All white! That is the whole game.");
  const advice = has_twist ? warm_up.advice : gettext("Try it on this small board: press the token on gold.");
  const onSolved = () => {
    if (!byId("welcome")) return;
    byId("start").classList.toggle("primary", !easy_boards);
    showStep("ready");
  };
  warmUp.play({ ...warm_up, advice }, { isGuided: true, praise, onSolved });
  if (easy_boards) offerEasyBoards(warmUp, easy_boards);
}

/** Of a newcomer's first screen. A button may now stand where the last tap fell. */
function showStep(step) {
  byId("welcome").dataset.step = step;
  shieldFromDoubleTap(byId("welcome"));
}

/** Play stays on offer throughout, so any of them can be skipped. */
function offerEasyBoards(warmUp, boards) {
  const button = byId("easy-boards");
  let played = 0;

  function recommend(next) {
    for (const choice of [button, byId("start")]) choice.classList.toggle("primary", choice === next);
  }

  button.addEventListener("click", () => {
    const board = boards[played++];
    const isLast = played === boards.length;
    const praise = isLast ? gettext("All white! Now for the real one. Take your time.") : gettext("All white! Ready for the next one?");
    // Translators: advice is a whole sentence.
    const advice = gettext("Board %(number)s of %(total)s. %(advice)s", { number: played, total: boards.length, advice: board.advice });
    button.textContent = gettext("Next easy board");
    button.hidden = isLast;
    recommend(null);
    const onSolved = () => {
      recommend(isLast ? byId("start") : button);
      if (isLast) showStep("ready");
    };
    showStep("easy");
    warmUp.play({ ...board, advice }, { isGuided: false, praise, onSolved });
    warmUp.view.focus();
  });
}

/** Beside a board that is already in play, where a press to find out would cost a move. */
export function showTwist(board) {
  const warmUp = new WarmUp(byId("twist-board"), byId("twist-coach"));
  warmUp.play(board, { isGuided: true, praise: gettext("All white! A press works just like that on your board.") });
}
