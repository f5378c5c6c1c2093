// @ts-check
// Offers to play a solve that was not saved, because its game had gone on somewhere else.
import { ApiError, csrfHeader } from "../api.js";
import { writeOutbox } from "../outbox.js";
import { words } from "../unsent.js";
import { cheapestOrder } from "./marks.js";
import { replay } from "./scoring.js";

/**
 * The cheapest presses from where `saved` leaves the board to where `lost` does.
 * @param {number[]} saved
 * @param {number[]} lost
 */
export function wayTo(saved, lost) {
  const odd = new Set();
  for (const cell of [...saved, ...lost]) if (!odd.delete(cell)) odd.add(cell);
  return cheapestOrder([...odd], replay(saved).standing);
}

/** @param {string} attemptId @param {number[]} presses */
async function playAsNewGame(attemptId, presses) {
  const options = { method: "POST", headers: await csrfHeader() };
  const response = await fetch(`/attempts/${attemptId}/again/`, options).catch(() => null);
  const id = response?.redirected && response.url.match(/\/attempts\/([^/]+)\/$/)?.[1];
  if (!id) return false;
  writeOutbox(id, presses);
  location.assign(response.url);
  return true;
}

/**
 * @param {any} game
 * @param {number[]} lost
 * @returns {Promise<boolean>} Whether it is dealt with. If not, the next visit offers it again.
 */
export async function offerLostSolve(game, lost) {
  const { parts, sync } = game;
  const { title, why, playing = "", ended, yes, no } = words("lost-line").dataset;
  const { score } = replay([...sync.presses, ...wayTo(sync.presses, lost)]);
  const offer = sync.hasEnded ? ended : playing.replace("{score}", String(score));
  if (!(await parts.ask({ title, text: [why, offer], yes, no }))) return !parts.signal.aborted;
  if (!sync.hasEnded) game.press(wayTo(sync.presses, lost));
  else if (!(await playAsNewGame(sync.saved.id, lost))) {
    parts.problem(new ApiError(0).message);
    return false;
  }
  return true;
}
