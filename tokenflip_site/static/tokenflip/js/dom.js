// @ts-check
// Finding and changing what a template has put on the page.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id Of a `json_script`. */
export const dataIn = (id) => JSON.parse(byId(id).textContent ?? "");

/** @param {string} id Of a `template`. @returns {HTMLElement} */
export const copyOf = (id) => /** @type {any} */ (byId(id)).content.children[0].cloneNode(true);

/** @type {(id: string, text: string) => void} A live region speaks again whenever it is set. */
export const write = (id, text) => {
  if (byId(id).textContent !== text) byId(id).textContent = text;
};

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @type {(button: Element, enabled: boolean) => void}
 */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/** @type {(button: Element, handler: () => unknown) => void} Heeds `enable`. */
export const onClick = (button, handler) =>
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") handler();
  });

const DOUBLE_TAP_MS = 450;
const shields = new Map();

/** The style stops a finger. A key or a screen reader clicks without one. @param {Event} event */
function holdClick(event) {
  if (!(/** @type {Element} */ (event.currentTarget).classList.contains("shielded"))) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * For what has just come under the finger. The second half of a double tap could cost a move.
 * @param {Element} part
 */
export function shieldFromDoubleTap(part) {
  clearTimeout(shields.get(part));
  part.classList.add("shielded");
  part.addEventListener("click", holdClick, { capture: true });
  const lift = () => part.classList.remove("shielded");
  shields.set(part, setTimeout(lift, DOUBLE_TAP_MS));
}
