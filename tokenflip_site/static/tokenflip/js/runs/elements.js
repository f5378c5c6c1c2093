// @ts-check
// The parts of a page that is redrawn many times a second.

export const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string, text: string) => void} A live region speaks again whenever it is set. */
export const write = (id, text) => {
  if (element(id).textContent !== text) element(id).textContent = text;
};
