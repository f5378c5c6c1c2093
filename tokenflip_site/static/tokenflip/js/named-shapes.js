// @ts-check
// The flip shapes that have names, as solver/shapes.py defines them.
import { Position } from "./position.js";

/** Whether a press turns the token so many columns and rows away, in either direction. */
const REACHES = {
  cross: (/** @type {number} */ x, /** @type {number} */ y) => x + y <= 1,
  diagonal: (/** @type {number} */ x, /** @type {number} */ y) => x === y && x <= 1,
  square: (/** @type {number} */ x, /** @type {number} */ y) => x <= 1 && y <= 1,
  knight: (/** @type {number} */ x, /** @type {number} */ y) => x + y === 0 || x * y === 2,
};
const NEARBY = [-2, -1, 0, 1, 2];

/** @typedef {keyof typeof REACHES} ShapeName */

/**
 * What each press turns, spelled as the server does: in order, and without holes.
 * @param {Position} position
 * @param {ShapeName} name
 */
function stamp({ width, height, wrap, tokens }, name) {
  const offsets = NEARBY.flatMap((down) => NEARBY.map((right) => [right, down])).filter(
    ([right, down]) => REACHES[name](Math.abs(right), Math.abs(down)),
  );
  return tokens.map((token, cell) => {
    if (token === "_") return [];
    const reached = offsets
      .map(([right, down]) => [(cell % width) + right, Math.floor(cell / width) + down])
      .filter(([x, y]) => wrap || (x >= 0 && x < width && y >= 0 && y < height))
      .map(([x, y]) => ((y + 2 * height) % height) * width + ((x + 2 * width) % width));
    return [...new Set(reached)].filter((other) => tokens[other] !== "_").sort((a, b) => a - b);
  });
}

/**
 * The same tokens and wrap, with every press turning the named shape.
 * @param {Position} position
 * @param {ShapeName} name
 */
export function withShape(position, name) {
  const shapes = stamp(position, name);
  const isCross = JSON.stringify(shapes) === JSON.stringify(stamp(position, "cross"));
  return Object.assign(new Position(position.toJSON()), { shapes: isCross ? null : shapes });
}

/**
 * Null for shapes of the board's own. Where two names fit a tiny board, `preferred` wins.
 * @param {Position} position
 * @param {ShapeName | null} [preferred]
 * @returns {ShapeName | null}
 */
export function shapeName(position, preferred = null) {
  const reach = JSON.stringify(
    position.tokens.map((_, cell) => position.reach(cell).sort((a, b) => a - b)),
  );
  const names = /** @type {ShapeName[]} */ (Object.keys(REACHES));
  return (
    [preferred ?? "cross", ...names].find(
      (name) => JSON.stringify(stamp(position, name)) === reach,
    ) ?? null
  );
}
