// The play page's parts, and the two ways it speaks to the player.
export const element = (id) => document.getElementById(id);

export function setPhase(phase) {
  if (element("play").dataset.phase !== phase) shieldFromDoubleTap(element("play"));
  element("play").dataset.phase = phase;
}

/** Tell a screen reader. */
export function announce(text) {
  element("announcer").textContent = text;
}

/** Show a problem, or clear it with null. */
export function showProblem(text) {
  element("problem").hidden = !text;
  element("problem").textContent = text ?? "";
}

const DOUBLE_TAP_MS = 450;
const shields = new Map();

/** For what has just come under the finger. The second half of a double tap could cost a move. */
export function shieldFromDoubleTap(part) {
  clearTimeout(shields.get(part));
  part.classList.add("shielded");
  shields.set(part, setTimeout(() => part.classList.remove("shielded"), DOUBLE_TAP_MS));
}
