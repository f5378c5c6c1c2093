// @ts-check
// The boards of a race, fetched once they may be seen and again when their figures change.

const RETRY_MS = 3000;

export class BoardList {
  /** @type {unknown} */
  #shown = null;
  #askedAt = -Infinity;
  #panel;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @param {unknown} edition It may be called many times a second, and asks only if this is new. */
  async show(edition) {
    if (edition === this.#shown || performance.now() - this.#askedAt < RETRY_MS) return;
    this.#askedAt = performance.now();
    const before = this.#shown;
    this.#shown = edition;
    const response = await fetch(this.#panel.dataset.url ?? "").catch(() => null);
    const html = response?.ok && (await response.text().catch(() => null));
    if (html) this.#panel.innerHTML = html;
    else this.#shown = before;
  }
}
