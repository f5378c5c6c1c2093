// @ts-check
// Plays one rated board after another, with no page load between them.

import { get, post } from "../api.js";
import { byId, dataIn, shieldFromDoubleTap } from "../dom.js";
import { Game } from "../play/game.js";
import { Result } from "../play/result.js";
import { announce, setPhase, showProblem } from "../play/screen.js";
import { gettext } from "../wording.js";

const { technique, terms } = dataIn("setup");
const root = byId("play");
/** @type {Game | null} */
let game = null;
/** @type {Result | null} */
let result = null;
let isDealing = false;

/** @param {() => Promise<any>} request Answers with an attempt. */
async function deal(request) {
  if (isDealing) return;
  isDealing = true;
  try {
    mount(await request());
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (game) showProblem(message);
    else byId("dealing").textContent = message;
    byId("retry").hidden = false;
  } finally {
    isDealing = false;
  }
}

const nextBoard = () => post("training/next/", { technique });

/** A reload, or Back from a lesson, returns to the same board or its result. */
function sameBoard() {
  const id = history.state?.attempt;
  if (!id) return nextBoard();
  return get(`attempts/${id}/`).then(
    (attempt) => (attempt.kind === "rated" ? attempt : nextBoard()),
    (error) => (error.status === 404 ? nextBoard() : Promise.reject(error)),
  );
}

/** @param {any} attempt As the API describes it. */
function mount(attempt) {
  const isFirst = !game;
  result?.dispose();
  game?.dispose();
  if (!isFirst) byId("unfinished")?.remove();
  root.classList.toggle("with-note", Boolean(byId("unfinished")));
  history.replaceState({ attempt: attempt.id }, "");
  const mounted = new Game(root, attempt, terms);
  mounted.addEventListener("ended", () => showResult(mounted));
  game = mounted;
  result = null;
  if (!mounted.wasPlaying) return;
  shieldFromDoubleTap(root);
  scrollTo(0, 0);
  announce(
    gettext("A %(width)s by %(height)s board. Par is %(par)s.", {
      width: attempt.board[0].length,
      height: attempt.board.length,
      par: attempt.par,
    }),
  );
  if (!isFirst) mounted.board.focus();
}

/** @param {Game} ended */
function showResult({ board, start, sync, wasPlaying }) {
  const onShown = () => {
    setPhase("ended");
    byId("rating").textContent = (byId("new-rating") ?? byId("rating")).textContent;
  };
  const url = `/${sync.path}result/`;
  const { presses } = sync;
  result = new Result(root, {
    url,
    board,
    start,
    presses,
    wasPlaying,
    announce,
    showProblem,
    onShown,
  });
}

root.addEventListener("submit", (event) => {
  if (event.target !== byId("next-board")) return;
  event.preventDefault();
  deal(nextBoard);
});
byId("retry").addEventListener("click", () => deal(sameBoard));
deal(sameBoard);
