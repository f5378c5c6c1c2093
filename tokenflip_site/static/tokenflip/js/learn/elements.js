// @ts-check
// Finding what a template has put on the page.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id Of a `json_script`. */
export const dataIn = (id) => JSON.parse(byId(id).textContent ?? "");
