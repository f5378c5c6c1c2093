// @ts-check
// Unrated boards, fetched ahead of need, and the games that have been kept.
import { get } from "../api.js";
import { keysStartingWith, load, save } from "../storage.js";

/** @import { Kept } from "./kept.js" */
/** @typedef {{level: string, board: string[], par: number}} StockBoard */

const STOCK = "stock";
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** @returns {StockBoard[]} */
export const inStock = () => load(STOCK)?.boards ?? [];

/** The newest first. @returns {Kept[]} */
export const allKept = () =>
  keysStartingWith("kept:")
    .flatMap((key) => load(key) ?? [])
    .sort((one, other) => other.startedAt - one.startedAt);

/** @param {string} level */
export function takeBoard(level) {
  const boards = inStock();
  const taken = boards.find((board) => board.level === level);
  if (taken) save(STOCK, { boards: boards.filter((board) => board !== taken), isFull: false });
  return taken;
}

/** Drop the games that are over and sent, and replace the boards that have been played. */
export async function restock() {
  for (const { attempt, daily, startedAt } of allKept()) {
    // A daily can still be finished after its day has closed.
    const keptUntil = daily && attempt.state !== "playing" ? daily.closesAt : startedAt + KEPT_MS;
    if (Date.now() <= keptUntil || load(`outbox:${attempt.id}`)) continue;
    for (const kind of ["kept", "pencil"]) save(`${kind}:${attempt.id}`, null);
  }
  if (load(STOCK)?.isFull) return;
  const { boards } = await get("offline/boards/");
  save(STOCK, { boards, isFull: true });
}
