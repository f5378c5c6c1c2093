// @ts-check
// The page at /rush/, and at each Rush's own address: before, during and after play.

import { post } from "../api.js";
import { byId, dataIn, shieldFromDoubleTap } from "../dom.js";
import { offerSharing } from "../play/share.js";
import { drawLate, lateSolves } from "../runs/late.js";
import { Rush } from "./rush.js";

const playing = byId("run");
const lobby = byId("lobby");
let isStarting = false;

async function start() {
  if (isStarting) return;
  isStarting = true;
  try {
    // An earlier tap whose answer was lost, or another tab, may have begun one already.
    const run = await post("rush/", { resume: true });
    history.replaceState(null, "", `/rush/${run.id}/`);
    lobby?.remove();
    scrollTo(0, 0);
    new Rush(run);
  } catch (error) {
    const textContent = /** @type {Error} */ (error).message;
    Object.assign(byId("start-problem") ?? {}, { hidden: false, textContent });
    isStarting = false;
  }
}

if (playing) new Rush(dataIn("run"));
else {
  // A result comes up under a finger that may still be tapping.
  if (byId("share")) shieldFromDoubleTap(lobby);
  offerSharing(lobby);
  if (lobby.dataset.run) drawLate(lateSolves(lobby.dataset.run, Number(lobby.dataset.ended)));
  byId("start")?.addEventListener("click", start);
}
