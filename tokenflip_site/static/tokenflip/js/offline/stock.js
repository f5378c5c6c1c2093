// @ts-check
// Unrated boards, fetched ahead of need, and the games that have been kept.
import { get } from "../api.js";
import { keysStartingWith, load, save } from "../storage.js";

/** @import { Kept } from "./kept.js" */
/** @typedef {{level: string, board: string[], par: number}} StockBoard */

const STOCK = "stock";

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

/** Drop the dailies that are over, sent and closed, and replace the boards that have been played. */
export async function restock() {
  for (const { attempt, daily } of allKept())
    if (daily && attempt.state !== "playing" && Date.now() > daily.closesAt)
      save(`kept:${attempt.id}`, null);
  if (load(STOCK)?.isFull) return;
  const { boards } = await get("offline/boards/");
  save(STOCK, { boards, isFull: true });
}
