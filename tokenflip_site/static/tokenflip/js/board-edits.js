// Whole-board edits. Each takes a Position and returns a new one.
import { Position } from "./position.js";

function build(width, tokens, wrap, shapes) {
  const board = tokens.join("").match(new RegExp(`.{${width}}`, "g"));
  return new Position({ board, wrap, shapes });
}

/** Moves each cell to `place(x, y)` on a board `width` wide. Flip shapes travel with their cells. */
function moved(position, width, place) {
  const target = position.tokens.map((_, cell) => place(cell % position.width, Math.floor(cell / position.width)));
  const tokens = [];
  const shapes = position.shapes && [];
  target.forEach((to, from) => {
    tokens[to] = position.tokens[from];
    if (shapes) shapes[to] = position.shapes[from].map((cell) => target[cell]).sort((a, b) => a - b);
  });
  return build(width, tokens, position.wrap, shapes);
}

function recoloured(position, colours) {
  const tokens = position.tokens.map((token) => colours[token] ?? token);
  return build(position.width, tokens, position.wrap, position.shapes);
}

/** A quarter turn clockwise. */
export const rotated = (position) => moved(position, position.height, (x, y) => (x + 1) * position.height - 1 - y);

export const mirrored = (position) => moved(position, position.width, (x, y) => (y + 1) * position.width - 1 - x);

export const inverted = (position) => recoloured(position, { b: "w", w: "b" });

export const cleared = (position) => recoloured(position, { b: "w" });

export const wrapped = (position, wrap) => new Position({ ...position.toJSON(), wrap });

export const withCrosses = (position) => new Position({ ...position.toJSON(), shapes: null });

/** Keeps the top left corner. Flip shapes belong to one size, so they are dropped. */
export function resized(position, width, height) {
  const rows = position.rows;
  const board = Array.from({ length: height }, (_, y) => (rows[y] ?? "").slice(0, width).padEnd(width, "w"));
  return new Position({ board, wrap: position.wrap });
}

/** Random presses from all white, so the result can always be solved. */
export function scrambled(position) {
  return cleared(position).press(...[...position.tokens.keys()].filter(() => Math.random() < 0.5));
}
