// @ts-check
// Reads pencil marks as a chase, to tell a slip in counting from a line that is simply wrong.

/** @typedef {import("../position.js").Position} Position */
/** @typedef {"works" | "going" | "miscounted" | "over-par" | "stranded"} Verdict */
/** @typedef {{verdict: Verdict, token?: number}} Check `token` would end black, and shows why. */

export const SIDES = ["top", "left", "bottom", "right"];

/**
 * The rows or columns, starting from one side.
 * @param {{width: number, height: number}} size
 * @param {string} side
 */
export function linesFrom({ width, height }, side) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => y * width + x),
  );
  const lines =
    side === "top" || side === "bottom" ? rows : rows[0].map((x) => rows.map((row) => row[x]));
  return side === "top" || side === "left" ? lines : lines.reverse();
}

/**
 * @param {Position} position
 * @param {number[]} marks
 * @param {number} allowed How many marks par leaves room for.
 * @param {string[]} [sides] Where the chase may have begun.
 * @returns {Check}
 */
export function checkLine(position, marks, allowed, sides = SIDES) {
  const planned = position.press(...marks);
  if (planned.isSolved) return { verdict: marks.length > allowed ? "over-par" : "works" };
  // The learner most likely meant the side from which the most marks are forced.
  const readings = sides.map((side) => read(planned, marks, linesFrom(position, side)));
  const sound = readings.filter(({ verdict }) => verdict !== "miscounted");
  const [{ verdict, token }] = (sound.length ? sound : readings).sort(
    (a, b) => b.forced - a.forced,
  );
  return { verdict: verdict === "going" && marks.length >= allowed ? "over-par" : verdict, token };
}

/**
 * @param {Position} planned As the marks would leave it.
 * @param {number[]} marks
 * @param {number[][]} lines
 * @returns {Check & {forced: number}}
 */
function read(planned, marks, lines) {
  const isBlack = (/** @type {number} */ cell) => planned.tokens[cell] === "b";
  const isMarked = (/** @type {number} */ cell) => marks.includes(cell);
  const first = lines.findIndex((line) => line.some(isBlack));
  const tokens = lines[first];
  const forced = lines
    .slice(1, first + 2)
    .flat()
    .filter(isMarked).length;
  const token = tokens.find(isBlack);
  if (first === lines.length - 1) return { verdict: "stranded", token, forced };
  const needless = tokens.find((cell, index) => isBlack(cell) && isMarked(lines[first + 1][index]));
  const ranAhead = lines
    .slice(first + 2)
    .flat()
    .some(isMarked);
  return {
    verdict: needless !== undefined || ranAhead ? "miscounted" : "going",
    token: needless ?? token,
    forced,
  };
}
