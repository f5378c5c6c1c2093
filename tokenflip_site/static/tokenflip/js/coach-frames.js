// @ts-check
// The coach's line as pictures: what the board shows while each reason is read.
import { ngettext } from "./wording.js";

/**
 * @typedef {object} Step One of the solver's, as its JSON gives it.
 * @property {string} kind
 * @property {string} reason
 * @property {number | null} cell
 * @property {number[]} area
 * @property {number | null} clue
 * @property {number[]} tried
 */

/**
 * @typedef {object} Frame
 * @property {string} kind
 * @property {string} reason
 * @property {number[]} pressed The presses that the board shows as made, in order.
 * @property {number | null} next The press that the reason leads to. It is not made yet.
 * @property {number | null} clue
 * @property {number[]} band
 * @property {number[]} ruledOut
 * @property {number[]} stuck The black tokens that a dead end leaves, besides its clue.
 * @property {number[]} guesses
 */

/**
 * A frame for each step, and a last one for a line that ends on a press.
 * @param {Step[]} steps
 * @returns {Frame[]}
 */
export function framesOf(steps) {
  const cells = steps.flatMap(({ cell }) => (cell === null ? [] : [cell]));
  const guesses = steps.flatMap(({ kind, cell }) =>
    kind === "guess" && cell !== null ? [cell] : [],
  );
  /** @type {Frame[]} */
  const frames = [];
  /** @type {number[]} */
  let edge = [];
  let made = 0;
  for (const { kind, reason, cell, area, clue, tried } of steps) {
    if (kind === "edge" || kind === "guess") edge = area;
    if (kind === "drop") edge = [];
    const isChasing = kind === "forced";
    const isStuck = kind === "dead-end";
    frames.push({
      kind,
      reason,
      pressed: [...cells.slice(0, made), ...tried],
      next: cell,
      clue,
      // The edge stays lit during the chase: that it is settled is what forces each press.
      band: isChasing || isStuck ? edge : area,
      ruledOut: isChasing ? edge.filter((other) => !cells.includes(other)) : [],
      stuck: isStuck ? area.filter((other) => other !== clue) : [],
      guesses: tried.length ? [] : guesses,
    });
    if (cell !== null) made += 1;
  }
  if (frames.length && frames.at(-1)?.next === null) return frames;
  const reason = ngettext("All white in %(count)s move.", "All white in %(count)s moves.", made);
  const nothing = { next: null, clue: null, band: [], ruledOut: [], stuck: [] };
  return [...frames, { kind: "done", reason, pressed: cells, guesses, ...nothing }];
}
