// Presses that the server has not confirmed, kept where a reload or another tab finds them.
import { post } from "./api.js";
import { keysStartingWith, load, save, update } from "./storage.js";

const KEEP_MS = 30 * 24 * 3600 * 1000;
const RETRY_MS = 5000;
const ownedHere = new Set();
let retry;

export const outboxKey = (attemptId) => `outbox:${attemptId}`;

export const readOutbox = (attemptId) => load(outboxKey(attemptId))?.presses ?? null;

/** `presses` is the attempt's whole list, so that it can be compared with the server's. */
export function writeOutbox(attemptId, presses) {
  save(outboxKey(attemptId), presses && { presses, at: Date.now() });
}

/** The page that is playing an attempt sends its presses itself. */
export const claimOutbox = (attemptId) => ownedHere.add(attemptId);

export function releaseOutbox(attemptId) {
  ownedHere.delete(attemptId);
  sendLeftovers();
}

/** Send what was left behind by pages that have since been closed. */
export function sendLeftovers(delay = 0) {
  clearTimeout(retry);
  retry = setTimeout(() => keysStartingWith("outbox:").forEach(sendLeftover), Number(delay) || 0);
}

async function sendLeftover(key) {
  const [attemptId, left] = [key.split(":")[1], load(key)];
  if (!left || ownedHere.has(attemptId)) return;
  try {
    await post(`attempts/${attemptId}/presses/`, { offset: 0, cells: left.presses });
  } catch (error) {
    if (error.isTemporary) return sendLeftovers(RETRY_MS);
    // Their player may only be signed out for now.
    if (error.status !== 409 && Date.now() - left.at < KEEP_MS) return;
  }
  // Another tab may have added to them meanwhile.
  update(key, (stored) => (String(stored?.presses) === String(left.presses) ? null : stored));
}
