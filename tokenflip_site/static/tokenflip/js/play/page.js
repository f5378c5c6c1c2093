import { post } from "../api.js";
import { element, shieldFromDoubleTap, showProblem } from "./elements.js";
import { Game } from "./game.js";
import { showCover, showWarmUp } from "./intro.js";
import { watchForNewDay } from "./new-day.js";

const setup = JSON.parse(element("setup").textContent);

async function start() {
  element("start").disabled = true;
  try {
    const attempt = await post(setup.start_url);
    showProblem(null);
    document.querySelector(".intro").remove();
    new Game(attempt, setup).board.focus();
    shieldFromDoubleTap(element("play"));
    // A notice above the board can push it and its controls off a phone's screen.
    for (const id of ["undo", "board"]) element(id).scrollIntoView({ block: "nearest" });
  } catch (error) {
    showProblem(error.message);
    element("start").disabled = false;
  }
}

if (setup.attempt) new Game(setup.attempt, setup);
else {
  if (setup.warm_up) showWarmUp(setup.warm_up);
  else showCover(setup.size);
  element("start").addEventListener("click", start);
}
if (setup.today) watchForNewDay(setup.today);
