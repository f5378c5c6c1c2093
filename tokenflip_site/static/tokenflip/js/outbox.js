// Presses that the server has not confirmed, kept where a reload or another tab finds them.
import { post } from "./api.js";
import { noteSaved, readKept, writeKept } from "./offline/kept.js";
import { currentAccount, keysStartingWith, load, save, update } from "./storage.js";

const KEEP_MS = 30 * 24 * 3600 * 1000;
const RETRY_MS = 5000;
// Each with the account that was signed in when its game began.
const ownedHere = new Map();
let retry;

export const outboxKey = (attemptId) => `outbox:${attemptId}`;

export const readOutbox = (attemptId) => load(outboxKey(attemptId))?.presses ?? null;

/** `presses` is the attempt's whole list, so that it can be compared with the server's. */
export function writeOutbox(attemptId, presses) {
  save(outboxKey(attemptId), presses && { presses, at: Date.now(), account: ownedHere.get(attemptId) });
}

/** The page that is playing an attempt sends its presses itself. */
export const claimOutbox = (attemptId) => ownedHere.set(attemptId, currentAccount());

export function releaseOutbox(attemptId) {
  ownedHere.delete(attemptId);
  sendLeftovers();
}

/** Resolves to the attempt as the server then has it. */
export async function sendPresses(attemptId, offset, cells) {
  // One at a time in all tabs, or each of a visitor's boards would make a guest.
  if (readKept(attemptId)?.isUnknown) await navigator.locks.request("introduce", () => introduce(attemptId));
  return post(`attempts/${attemptId}/presses/`, { offset, cells });
}

/** Tell the server of a board that was begun offline. */
async function introduce(id) {
  const { attempt, account, isUnknown } = readKept(id) ?? {};
  if (!isUnknown) return;
  const body = { id, account, board: attempt.board.join("/"), played_ms: attempt.elapsed_ms };
  noteSaved(await post("offline/attempts/", body));
}

/** For a visitor whose first reply was lost, and with it the guest who has this id. */
function moveToNewId(attemptId) {
  const [id, kept] = [crypto.randomUUID(), readKept(attemptId)];
  if (!kept) return;
  writeKept(id, { ...kept, attempt: { ...kept.attempt, id } });
  save(outboxKey(id), load(outboxKey(attemptId)));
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
    noteSaved(await sendPresses(attemptId, 0, left.presses));
  } catch (error) {
    if (error.isTemporary) return sendLeftovers(RETRY_MS);
    // Their player may only be signed out for now.
    if (error.status !== 409 && Date.now() - left.at < KEEP_MS) return;
    if (error.code === "id_taken") moveToNewId(attemptId);
    // The server has another story, so the copy is no good.
    writeKept(attemptId, null);
  }
  // Another tab may have added to them meanwhile.
  update(key, (stored) => (String(stored?.presses) === String(left.presses) ? null : stored));
}
