// The play page's parts, and the two ways it speaks to the player.
export const element = (id) => document.getElementById(id);

export function setPhase(phase) {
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
