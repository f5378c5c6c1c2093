// Brings in the result panel once the server has ended the attempt.
import { drawCountdowns } from "../time.js";
import { Review } from "./review.js";
import { offerSharing } from "./share.js";
import { gettext } from "../wording.js";

const RETRY_MS = 2000;

/** It fills two empty parts of `root`: "result", and "review-controls" under the board. */
export class Result {
  #root;
  #panel;
  #controls;
  #options;
  #review = null;
  #timer = null;
  #mounted = new AbortController();

  /** `board` is the BoardView and `start` its first Position. `onShown()` follows the panel's arrival. */
  constructor(root, { url, board, start, presses, wasPlaying, announce, showProblem, onShown }) {
    const part = (name) => root.querySelector(`[data-part="${name}"], #${name}`);
    this.#root = root;
    this.#panel = part("result");
    this.#controls = part("review-controls");
    this.#options = { url, board, start, presses, wasPlaying, announce, showProblem, onShown };
    this.#load();
  }

  dispose() {
    this.#mounted.abort();
    clearTimeout(this.#timer);
    this.#review?.dispose();
    this.#panel.replaceChildren();
    delete this.#root.dataset.result;
  }

  async #load() {
    const { url, showProblem } = this.#options;
    const { signal } = this.#mounted;
    const response = await fetch(url, { signal }).catch(() => null);
    const html = response?.ok && (await response.text().catch(() => null));
    if (signal.aborted) return;
    if (html) return this.#show(html);
    const isFinal = [403, 404].includes(response?.status);
    showProblem(isFinal ? gettext("Sign in again to see this result.") : gettext("Your result is saved. Waiting for the site to show it…"));
    if (!isFinal) this.#timer = setTimeout(() => this.#load(), RETRY_MS);
  }

  #show(html) {
    const panel = this.#panel;
    const { showProblem, onShown, wasPlaying } = this.#options;
    panel.innerHTML = html;
    panel.classList.toggle("just-ended", Boolean(wasPlaying));
    this.#root.dataset.result = panel.querySelector("[data-tone]")?.dataset.tone ?? "";
    this.#root.classList.toggle("untimed-game", Boolean(panel.querySelector(".untimed")));
    showProblem(null);
    onShown?.();
    if (wasPlaying) scrollTo(0, 0);
    drawCountdowns();
    drawStreak(panel.querySelector("[data-new-streak]")?.content);
    offerSharing(panel);
    if (panel.querySelector("#review")) this.#review = new Review(panel, this.#controls, this.#options);
    // After giving up, the board has the solution on it, and keeps the screen.
    if (wasPlaying) panel.querySelector("h2").focus({ preventScroll: this.#review?.opensOnSolution });
  }
}

function drawStreak(badge) {
  if (badge) document.querySelector("[data-streak]")?.replaceWith(badge);
}
