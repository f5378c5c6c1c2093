// @ts-check
// Pencil marks as a value.
//
// A mark remembers whether its token had been pressed an odd number of times, and shows only
// while that still holds. So a press hides it and Undo brings it back, in any tab.

/** @typedef {"press" | "not"} Kind */
/** @typedef {Record<string, [Kind, number]>} Marks */

/** @type {(presses: number[], cell: number) => number} */
const parity = (presses, cell) => presses.filter((pressed) => pressed === cell).length % 2;

/**
 * @param {Marks | number[] | null} stored Release 1.0.0 kept a list of the cells to press.
 * @param {number[]} presses
 * @returns {Marks}
 */
export function readMarks(stored, presses) {
  if (!Array.isArray(stored)) return stored ?? {};
  return Object.fromEntries(stored.map((cell) => [cell, ["press", parity(presses, cell)]]));
}

/**
 * @param {Marks} marks
 * @param {Kind} kind
 * @param {number[]} presses
 * @returns {number[]} In reading order.
 */
export function showing(marks, kind, presses) {
  return Object.entries(marks)
    .filter(([cell, mark]) => mark[0] === kind && mark[1] === parity(presses, Number(cell)))
    .map(([cell]) => Number(cell));
}

/**
 * A token's next mark: "press", then "not this one", then none.
 * @param {Marks} marks
 * @param {number} cell
 * @param {number[]} presses
 * @returns {Marks}
 */
export function cycled(marks, cell, presses) {
  const { [cell]: mark, ...others } = marks;
  const now = parity(presses, cell);
  const kind = mark?.[1] === now ? mark[0] : null;
  return kind === "not" ? others : { ...others, [cell]: [kind ? "not" : "press", now] };
}

/**
 * The cheapest order in which to press some cells: any that are free undos come first.
 * @param {number[]} cells
 * @param {number[]} standing The moves that have not been undone.
 */
export function cheapestOrder(cells, standing) {
  const rest = new Set(cells);
  const undos = [];
  for (const cell of [...standing].reverse()) {
    if (!rest.delete(cell)) break;
    undos.push(cell);
  }
  return [...undos, ...rest];
}
