// @ts-check
// Boards that were solved in this browser, and did not reach the server before their run ended.
import { load } from "../storage.js";

/**
 * @param {string} runId
 * @param {number} ended How many boards the server has a result for.
 */
export const lateSolves = (runId, ended) =>
  Object.values(load(`run:${runId}`) ?? {}).filter((play) => play?.solvedNumber > ended).length;

/**
 * Shows the sentence of runs/late.html that fits.
 * @param {number} count
 */
export function drawLate(count) {
  const fitting = count && (count === 1 ? "one" : "many");
  for (const notice of document.querySelectorAll("[data-late]"))
    notice.toggleAttribute("hidden", notice.getAttribute("data-late") !== fitting);
}
