// @ts-check
// The play page's phase, and the two ways it speaks to the player.
import { byId, shieldFromDoubleTap } from "../dom.js";

/** @param {string} phase */
export function setPhase(phase) {
  if (byId("play").dataset.phase !== phase) shieldFromDoubleTap(byId("play"));
  byId("play").dataset.phase = phase;
}

/** @param {string} text For a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** @param {string | null} text Null clears the problem. */
export function showProblem(text) {
  byId("problem").hidden = !text;
  byId("problem").textContent = text ?? "";
}
