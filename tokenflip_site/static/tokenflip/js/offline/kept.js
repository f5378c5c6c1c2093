// @ts-check
// The games that this browser can carry on offline, and whose they are.
import { keysStartingWith, load, save, update } from "../storage.js";

/**
 * Its times are by this device's clock.
 * @typedef {object} Kept
 * @property {any} attempt As the server last described it.
 * @property {string} account
 * @property {string} heading
 * @property {string} about
 * @property {number} startedAt
 * @property {{path: string, twists: string, endsAt: number, closesAt: number, terms: any}} [daily]
 * @property {boolean} [isUnknown] A board from the stock, which the server has yet to hear of.
 */

/** @type {Promise<void> | undefined} */
let preparing;
const SIGNED_OUT = "signed-out";
const cookie = () => document.cookie.match(/(?:^|; )account=([^;]+)/)?.[1] ?? "";

/** Stands for whoever is signed in. It is empty for a guest. */
export const currentAccount = () => cookie().replace(SIGNED_OUT, "");

/** @type {(id: string) => Kept | null} */
export const readKept = (id) => load(`kept:${id}`);

/** @type {(id: string, kept: Kept | null) => void} */
export const writeKept = (id, kept) => save(`kept:${id}`, kept);

/** @param {any} attempt The server's newest word on it. */
export function noteSaved(attempt) {
  update(`kept:${attempt.id}`, (kept) => kept && { ...kept, attempt, isUnknown: false });
}

/** A curator's, in this tab. */
function forgetDrafts() {
  try {
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so there are none.
  }
}

/** Remove what the last person left, if they have signed out or someone else is here. */
export function forgetOthers() {
  const [last, account, hasSignedOut] = [
    load("account") ?? "",
    currentAccount(),
    cookie() === SIGNED_OUT,
  ];
  if (last === account && !hasSignedOut) return;
  /** @type {(start: string, isDue?: (key: string) => unknown) => void} */
  const drop = (start, isDue = () => true) => {
    for (const key of keysStartingWith(start).filter(isDue)) save(key, null);
  };
  // When a sign-in has only expired, what is unsent waits for its player to come back.
  if (hasSignedOut || account)
    drop("outbox:", (key) => ![account, ""].includes(load(key)?.account ?? ""));
  // A lesson step shows to nobody and reaches no other account, so it can wait out a classmate.
  if (hasSignedOut) drop("learned:", (key) => !key.startsWith("learned:guest:"));
  const before = last || load("expired");
  if (hasSignedOut || (account && before && before !== account)) {
    drop("run:");
    forgetDrafts();
  }
  drop("kept:", (key) => !(load(key)?.isUnknown && load(key.replace("kept", "outbox"))));
  if (last) for (const start of ["pencil:", "not-mine:", "race-draft"]) drop(start);
  save("account", account || null);
  const isWaiting = keysStartingWith("run:").length > 0;
  save("expired", !account && !hasSignedOut && isWaiting ? last : null);
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way.
  if (hasSignedOut) document.cookie = "account=; max-age=0; path=/";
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
 * @param {{saved: any, startedAt: number}} sync
 * @param {any} terms
 * @param {any} keep From puzzles/play/offline_copy.py, for a daily that can still count.
 * @param {number} now By the server's clock.
 */
export function keepForOffline({ saved, startedAt }, terms, keep, now) {
  prepareForOffline().catch(() => {});
  if (!keep || !navigator.serviceWorker) return;
  const { heading, about, path, twists } = keep;
  const skew = now - Date.now();
  const [endsAt, closesAt] = [keep.ends_at, terms.until].map((time) => Date.parse(time) - skew);
  const daily = { path, twists, endsAt, closesAt, terms };
  writeKept(saved.id, {
    attempt: saved,
    account: currentAccount(),
    heading,
    about,
    startedAt,
    daily,
  });
}
