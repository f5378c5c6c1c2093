// Presses that the server has not confirmed, kept where a reload or another tab finds them.
import { ApiError, post } from "./api.js";
import { noteSaved, readKept, writeKept } from "./offline/kept.js";
import { currentAccount, keysStartingWith, load, save, update } from "./storage.js";

const RETRY_MS = 5000;
const ownedHere = new Set();
let retry, persisting;

export const outboxKey = (attemptId) => `outbox:${attemptId}`;

export const readOutbox = (attemptId) => load(outboxKey(attemptId))?.presses ?? null;

/** `presses` is the attempt's whole list, so that it can be compared with the server's. */
export function writeOutbox(attemptId, presses) {
  save(outboxKey(attemptId), presses && { presses });
}

/** Keep presses that the server has other ones for, until their player has been told. */
export function noteOverruled(attemptId, presses) {
  save(`overruled:${attemptId}`, presses);
  dispatchEvent(new Event("overruled"));
}

/** The page that is playing an attempt sends its presses itself. */
export const claimOutbox = (attemptId) => ownedHere.add(attemptId);

export function releaseOutbox(attemptId) {
  ownedHere.delete(attemptId);
  sendLeftovers();
}

/** Resolves to the attempt as the server then has it. */
export async function sendPresses(attemptId, offset, cells) {
  // One at a time in all tabs, or each of a visitor's boards would make a guest.
  if (readKept(attemptId)?.isUnknown) await navigator.locks.request("introduce", () => introduce(attemptId));
  return post(`attempts/${attemptId}/presses/`, { offset, cells }).catch((error) => {
    // They must wait now, so ask the browser not to clear its storage. Firefox asks the player.
    if (error.isTemporary) persisting ??= navigator.storage?.persist();
    throw error;
  });
}

/** Tell the server of a board that was begun offline. */
async function introduce(id) {
  const { attempt, account, isUnknown } = readKept(id) ?? {};
  if (!isUnknown) return;
  // The server would take a guest's board from anyone.
  if (account !== currentAccount()) throw new ApiError(404, { code: "other_player" });
  const body = { id, account, board: attempt.board.join("/"), played_ms: attempt.elapsed_ms };
  noteSaved(await post("offline/attempts/", body));
}

/** For a visitor whose first reply was lost, and with it the guest who has this id. */
function moveToNewId(attemptId) {
  const [id, kept] = [crypto.randomUUID(), readKept(attemptId)];
  if (!kept) return;
  writeKept(id, { ...kept, attempt: { ...kept.attempt, id } });
  save(outboxKey(id), load(outboxKey(attemptId)));
  writeKept(attemptId, null);
  sendLeftovers();
}

/** Send what was left behind by pages that have since been closed. */
export function sendLeftovers(delay = 0) {
  clearTimeout(retry);
  retry = setTimeout(() => keysStartingWith("outbox:").forEach(sendLeftover), Number(delay) || 0);
}

/** Resolves to false if the site could not be reached. */
export const sendLeftover = async (key) => ownedHere.has(key.split(":")[1]) || sendOutbox(key);

/** The same, even for a game that this page is playing. */
export async function sendOutbox(key) {
  const [attemptId, left] = [key.split(":")[1], load(key)];
  if (!left) return true;
  try {
    noteSaved(await sendPresses(attemptId, 0, left.presses));
  } catch (error) {
    if (error.isTemporary) sendLeftovers(RETRY_MS);
    // Presses that are someone else's wait for them to sign in again.
    if (error.status !== 409 || error.code === "other_player") return !error.isTemporary;
    if (error.code === "id_taken") moveToNewId(attemptId);
    else {
      // The kept copy is out of date too.
      writeKept(attemptId, null);
      noteOverruled(attemptId, left.presses);
    }
  }
  // Another tab may have added to them meanwhile.
  update(key, (stored) => (String(stored?.presses) === String(left.presses) ? null : stored));
  return true;
}
