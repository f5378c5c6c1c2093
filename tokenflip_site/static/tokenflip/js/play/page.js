import { byId, dataIn, shieldFromDoubleTap } from "../dom.js";
import { ApiError, post } from "../api.js";
import { keepForOffline } from "../offline/kept.js";
import { serverNow } from "../time.js";
import { announce, setPhase, showProblem } from "./screen.js";
import { Game } from "./game.js";
import { showCover, showTwist, showWarmUp } from "./intro.js";
import { watchForNewDay } from "./new-day.js";

const setup = dataIn("setup");
const root = byId("play");
// The result and its review are an eighth of the page's weight, and no first press needs them.
const loadResult = () => import("./result.js").catch(() => null);

function mount(attempt) {
  // The header has already looked up whether there is a streak to lose.
  const badge = document.querySelector("[data-streak]");
  const streak = setup.terms.streak && !badge.hidden;
  const game = new Game(root, attempt, { ...setup.terms, streak, restDays: Number(badge.dataset.restDays) });
  game.sync.addEventListener("change", () => game.sync.isSaved && game.score && loadResult());
  game.addEventListener("ended", () => showResult(game));
  if (!setup.result_url) keepForOffline(game.sync, setup.terms, setup.keep, serverNow());
  if (!game.wasPlaying) return game;
  // A reload may bring a new day, with the way back to this game at the top.
  history.scrollRestoration = "manual";
  // The tap that brought the board may have a second half.
  shieldFromDoubleTap(root);
  // A notice above the board can push it and its controls off a phone's screen.
  for (const id of ["undo", "board"]) byId(id).scrollIntoView({ block: "nearest" });
  return game;
}

async function showResult({ board, start, sync, wasPlaying }) {
  history.scrollRestoration = "auto";
  const { Result } = (await loadResult()) ?? {};
  // A browser does not try a failed import again.
  if (!Result) return wasPlaying ? location.reload() : showProblem(new ApiError(0).message);
  const url = setup.result_url ?? `/${sync.path}result/`;
  const onShown = () => setPhase("ended");
  new Result(root, { url, board, start, presses: sync.presses, wasPlaying, announce, showProblem, onShown });
}

async function start() {
  byId("start").disabled = true;
  try {
    const attempt = await post(setup.start_url);
    document.querySelector(".intro").remove();
    mount(attempt).board.focus();
  } catch (error) {
    showProblem(error.message);
    byId("start").disabled = false;
  }
}

// A heading takes one line or several, and the board has what is left of the screen.
new ResizeObserver(([title]) => root.style.setProperty("--title", `${title.contentRect.height}px`)).observe(root.querySelector(".play-title"));

// So do the notices above it.
const notices = root.offsetTop - byId("main").querySelector(":scope > .notice, #play").offsetTop;
root.style.setProperty("--notices", `${notices}px`);

if (setup.attempt) {
  mount(setup.attempt);
  if (setup.warm_up) showTwist(setup.warm_up);
} else {
  if (setup.warm_up) showWarmUp(setup);
  else showCover(setup.size);
  byId("start").addEventListener("click", start);
}
if (setup.today) watchForNewDay(setup.today);
