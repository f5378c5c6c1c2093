// @ts-check
// Sends all of a player's waiting play at once, and tells them of any that could not be saved.
import { post } from "./api.js";
import { shieldFromDoubleTap } from "./dom.js";
import { sendLeftover, sendOutbox } from "./outbox.js";
import { load, ownKeys, pageAccount, save } from "./storage.js";
import { serverNow } from "./time.js";

/** A copy of one part of partials/unsent_play.html. @param {string} name */
export function words(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("unsent-words"));
  const part = /** @type {HTMLElement} */ (content.querySelector(`[data-words="${name}"]`));
  return document.importNode(part, true);
}

/** Whether there is nothing more to try: a refusal would only be repeated. */
const isSettled = (/** @type {Promise<unknown>} */ request) =>
  request.then(
    () => true,
    (error) => !error.isTemporary,
  );

/** @param {string} key */
async function sendRun(key) {
  const { until, ...plays } = load(key);
  if (Date.parse(until) < serverNow()) return;
  for (const [id, { presses, gaveUp }] of Object.entries(plays)) {
    if (presses.length) await post(`attempts/${id}/presses/`, { offset: 0, cells: presses });
    if (gaveUp) await post(`attempts/${id}/give-up/`);
  }
}

/** The signed-in account's. The site refuses them from anyone but the account that they name. */
async function sendLessonSteps() {
  const keys = ownKeys("learned:").filter((key) => !key.startsWith("learned:guest:"));
  if (!keys.length) return;
  const parts = keys.map((key) => key.split(":"));
  const steps = parts.map(([, , lesson, step]) => ({ lesson, step: Number(step) }));
  await post("lessons/progress/", { account: Number(parts[0][1]), steps });
  for (const key of keys) save(key, null);
}

/**
 * @param {(key: string) => Promise<boolean>} sendGame
 * @returns {Promise<boolean>} False if the site could not be reached.
 */
export async function sendAll(sendGame = sendLeftover) {
  const settled = await Promise.all([
    ...ownKeys("outbox:").map(sendGame),
    ...ownKeys("run:").map((key) => isSettled(sendRun(key))),
    isSettled(sendLessonSteps()),
  ]);
  return settled.every(Boolean);
}

/** @returns {Promise<boolean>} Whether to go on: all is sent, or the player has been told. */
export async function sendBeforeSignOut() {
  // "Not you?" can be tapped in the middle of a game, which will get no time to send its own.
  if (await sendAll(sendOutbox)) {
    if (pageAccount.startsWith("pupil-")) for (const key of ownKeys("run:")) save(key, null);
    return true;
  }
  const dialog = /** @type {HTMLDialogElement} */ (words("sign-out"));
  document.body.append(dialog);
  dialog.showModal();
  shieldFromDoubleTap(dialog);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "yes";
}

/** Point to a game whose presses were overruled. Its own page says the rest. */
export function pointToOverruled() {
  const [key] = ownKeys("overruled:");
  // A notice would move a board in play, so it waits for the next page.
  const isPlaying = [...document.querySelectorAll("[role=grid]")].some(
    (board) =>
      board.getClientRects().length && !board.closest("[data-phase]:not([data-phase=playing])"),
  );
  if (!key || isPlaying || document.querySelector('[data-words="overruled"]')) return;
  const notice = words("overruled");
  notice.querySelector("a")?.setAttribute("href", `/attempts/${key.split(":")[1]}/`);
  document.querySelector("main")?.prepend(notice);
}
