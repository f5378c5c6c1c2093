// @ts-check
// The games that this browser can carry on offline, and whose they are.
import { load, pageAccount, save, update } from "../storage.js";

/**
 * Its times are by this device's clock.
 * @typedef {object} Kept
 * @property {any} attempt As the server last described it.
 * @property {string} account
 * @property {string} heading
 * @property {string} about
 * @property {string} [level] Of a board from the stock.
 * @property {number} startedAt
 * @property {{path: string, twists: string, endsAt: number, closesAt: number, terms: any}} [daily]
 * @property {string} [path] Where a game that is not today's daily was opened.
 * @property {boolean} [isUnknown] A board from the stock, which the server has yet to hear of.
 */

/** @type {Promise<void> | undefined} */
let preparing;

/** @type {(id: string) => Kept | null} */
export const readKept = (id) => load(`kept:${id}`);

/** @type {(id: string, kept: Kept | null) => void} */
export const writeKept = (id, kept) => save(`kept:${id}`, kept);

/** @param {any} attempt The server's newest word on it. */
export function noteSaved(attempt) {
  update(`kept:${attempt.id}`, (kept) => kept && { ...kept, attempt, isUnknown: false });
}

/** Store the offline page and some boards. Over plain HTTP there is no worker to do it. */
export function prepareForOffline() {
  preparing ??= prepare();
  return preparing;
}

async function prepare() {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("/service-worker.js");
  await navigator.serviceWorker.ready;
  await (await import("./stock.js")).restock();
}

/**
 * Called as a game begins on the play page.
 * @param {{saved: any, startedAt: number, hasEnded: boolean}} sync
 * @param {any} terms
 * @param {any} keep From puzzles/play/offline_copy.py, for a daily that can still count.
 * @param {number} now By the server's clock.
 */
export function keepForOffline({ saved, startedAt, hasEnded }, terms, keep, now) {
  prepareForOffline().catch(() => {});
  // The offline page can warn of a daily's stake, and of no other.
  if (!navigator.serviceWorker || (!keep && (hasEnded || terms.stake))) return;
  const kept = { attempt: saved, account: pageAccount, startedAt };
  if (!keep) {
    const heading = document.querySelector("h1")?.firstChild?.textContent?.trim() ?? "";
    const about = `${saved.board[0].length}×${saved.board.length}`;
    return writeKept(saved.id, { ...kept, heading, about, path: location.pathname });
  }
  const { heading, about, path, twists } = keep;
  const skew = now - Date.now();
  const [endsAt, closesAt] = [keep.ends_at, terms.until].map((time) => Date.parse(time) - skew);
  writeKept(saved.id, {
    ...kept,
    heading,
    about,
    daily: { path, twists, endsAt, closesAt, terms },
  });
}
