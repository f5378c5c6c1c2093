// The server's scoring rule, repeated so that a press shows before it is saved.
export const MAX_PRESSES = 2000;

/** The moves used, and the stack of moves that have not been undone. */
export function replay(presses) {
  const standing = [];
  let score = 0;
  for (const cell of presses) {
    if (standing.at(-1) === cell) standing.pop();
    else {
      standing.push(cell);
      score += 1;
    }
  }
  return { score, standing };
}
