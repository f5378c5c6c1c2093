// @ts-check
// Pencil marks as a value. Nothing here knows the board, so the pencil is free on a ranked daily.
//
// A mark remembers whether its token had been pressed an odd number of times, and shows only
// while that still holds. So a press hides it and Undo brings it back, in any tab.

/** @typedef {"press" | "not"} Kind */
/** A null kind hides the mark beneath it. @typedef {{cell: number, kind: Kind | null, parity: number, isGuess?: boolean}} Mark */
/** @typedef {{kind: Kind | null, cells: number[]}} Guess */
/**
 * @typedef {object} Plan
 * @property {Mark[][]} layers The plain marks, then a layer over them for each open guess.
 * @property {{guesses: Guess[], count: number}[]} tried The guesses that were rubbed out.
 */
/** What is stored. @typedef {{past: Plan[], plan: Plan, future: Plan[]}} History */

/** @type {Plan} */
export const BLANK = { layers: [[]], tried: [] };
export const MAX_GUESSES = 2;
const MAX_UNDOS = 50;

/** @type {(presses: number[], cell: number) => number} */
const parityOf = (presses, cell) => presses.filter((pressed) => pressed === cell).length % 2;
/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @type {(layer: Mark[], cells: number[]) => Mark[]} */
const without = (layer, cells) => layer.filter(({ cell }) => !cells.includes(cell));
/** @type {(marks: Mark[]) => number[]} */
const cellsOf = (marks) => marks.map(({ cell }) => cell);

/**
 * @param {any} stored Release 1.0.0 kept a list of cells, and 1.1.0 kept {cell: [kind, parity]}.
 * @param {number[]} presses
 * @returns {History}
 */
export function readHistory(stored, presses) {
  if (stored?.plan) return stored;
  /** @type {Mark[]} */
  const marks = Array.isArray(stored)
    ? stored.map((cell) => ({ cell, kind: "press", parity: parityOf(presses, cell) }))
    : Object.entries(stored ?? {}).map(([cell, [kind, parity]]) => ({ cell: +cell, kind, parity }));
  return { past: [], plan: { layers: [marks], tried: [] }, future: [] };
}

/** @type {(history: History, plan: Plan) => History} */
export const recorded = (history, plan) =>
  isSame(plan, history.plan)
    ? history
    : { past: [...history.past, history.plan].slice(-MAX_UNDOS), plan, future: [] };

/** @type {(history: History) => History} */
export const undone = ({ past, plan, future }) =>
  past.length
    ? { past: past.slice(0, -1), plan: past[past.length - 1], future: [plan, ...future] }
    : { past, plan, future };

/** @type {(history: History) => History} */
export const redone = ({ past, plan, future }) =>
  future.length
    ? { past: [...past, plan], plan: future[0], future: future.slice(1) }
    : { past, plan, future };

/**
 * The marks on the board, oldest first. `depth` is how many guesses each one rests on.
 * @param {Plan} plan
 * @param {number[]} presses
 */
export function showing({ layers }, presses) {
  return layers
    .flatMap((layer, depth) => layer.map((mark) => ({ ...mark, depth })))
    .filter(({ cell, parity }) => parity === parityOf(presses, cell))
    .filter(({ cell, kind }, index, all) => kind && cellsOf(all).lastIndexOf(cell) === index);
}

/** @type {(plan: Plan, kind: Kind, presses: number[]) => number[]} */
export const cellsWith = (plan, kind, presses) =>
  cellsOf(showing(plan, presses).filter((mark) => mark.kind === kind));

/**
 * A tap or a drag. The first cell goes on to its next mark: "press", "not this one", then none.
 * A new mark spreads to the others that have none, and rubbing out takes their crosses.
 * @param {Plan} plan
 * @param {number[]} cells
 * @param {number[]} presses
 * @returns {Plan}
 */
export function marked(plan, cells, presses) {
  const kinds = new Map(showing(plan, presses).map(({ cell, kind }) => [cell, kind]));
  const before = kinds.get(cells[0]);
  const kind = before === "not" ? null : before ? "not" : "press";
  // Crossing out the rest of a row must spare the presses in it.
  const follows = (/** @type {number} */ cell) => kinds.get(cell) === (kind ? undefined : "not");
  const changed = cells.filter((cell, index) => !index || follows(cell));
  const layers = [...plan.layers];
  const top = layers.pop() ?? [];
  const beneath = cellsOf(layers.flat());
  /** @type {Mark[]} */
  const made = changed.map((cell) => ({
    cell,
    kind,
    parity: parityOf(presses, cell),
    ...(kind && top.some((mark) => mark.cell === cell && mark.isGuess) && { isGuess: true }),
  }));
  const kept = made.filter(({ cell }) => kind || beneath.includes(cell));
  let layer = [...without(top, changed), ...kept];
  // Once a guess is taken away, its marks join those beneath.
  while (layers.length && !layer.some(({ isGuess }) => isGuess))
    layer = [...without(layers.pop() ?? [], cellsOf(layer)), ...layer];
  return { ...plan, layers: [...layers, layer] };
}

/**
 * Open a guess: that one token is pressed, or that none of several is.
 * A mark that is already there becomes the guess, and takes the later marks with it.
 * @param {Plan} plan
 * @param {number[]} cells
 * @param {number[]} presses
 * @returns {Plan}
 */
export function guessed(plan, cells, presses) {
  const kind = cells.length > 1 ? "not" : "press";
  const taken = showing(plan, presses).filter(
    (mark) => mark.isGuess || (kind === "not" && mark.kind === "press"),
  );
  /** @type {Mark[]} */
  const guess = cells
    .filter((cell) => !cellsOf(taken).includes(cell))
    .sort((one, other) => one - other)
    .map((cell) => ({ cell, kind, parity: parityOf(presses, cell), isGuess: true }));
  if (!guess.length || plan.layers.length > MAX_GUESSES) return plan;
  const layers = [...plan.layers];
  const top = layers.pop() ?? [];
  const from =
    kind === "press" ? top.findIndex((mark) => isSame({ ...mark, isGuess: true }, guess[0])) : -1;
  const later = from < 0 ? [] : top.slice(from).filter(({ isGuess }) => !isGuess);
  return {
    ...plan,
    layers: [...layers, without(top, cellsOf(later)), [...guess, ...later.slice(1)]],
  };
}

/** @type {(plan: Plan) => Guess[]} */
const openGuesses = ({ layers }) =>
  layers.slice(1).map((layer) => {
    const marks = layer.filter(({ isGuess }) => isGuess);
    return { kind: marks[0].kind, cells: cellsOf(marks) };
  });

/**
 * Rub out the latest guess with its marks, and note how many presses were marked.
 * @param {Plan} plan
 * @param {number[]} presses
 * @returns {Plan}
 */
export function rubbedOut(plan, presses) {
  const guesses = openGuesses(plan);
  if (!guesses.length) return plan;
  const layers = plan.layers.slice(0, -1);
  let count = cellsWith(plan, "press", presses).length;
  // A first guess that only held second guesses is as long as the longest of them.
  if (plan.layers[layers.length].every(({ isGuess }) => isGuess)) {
    if (plan.tried.some((note) => isSame(note.guesses, guesses))) return { ...plan, layers };
    const inner = plan.tried.filter((note) => isSame(note.guesses.slice(0, -1), guesses));
    count = Math.max(count, ...inner.map((note) => note.count));
  }
  const note = { guesses, count };
  return { layers, tried: [...plan.tried.filter((other) => !isSame(other, note)), note] };
}

/** The marks go first, and with none left the notes. @type {(plan: Plan) => Plan} */
export const cleared = (plan) =>
  plan.layers.flat().some(({ kind }) => kind) ? { ...plan, layers: [[]] } : BLANK;

/**
 * What was tried from each token, such as "9", or "×7" in the middle of an edge with no presses.
 * @param {Plan} plan
 * @param {boolean} isSecond For the second guesses that went with the open first one.
 * @returns {Map<number, string>}
 */
export function notesOf(plan, isSecond) {
  const [first] = isSecond ? openGuesses(plan) : [];
  const notes = new Map();
  for (const { guesses, count } of plan.tried) {
    // A pair is the same try, whichever of the two came first.
    const rest = guesses.filter((guess) => !isSame(guess, first));
    if (rest.length !== 1 || guesses.length !== (first ? 2 : 1)) continue;
    const [{ kind, cells }] = rest;
    const cell = cells[cells.length >> 1];
    // A corner can be tried from both of its edges, so a token shows its last two.
    notes.set(cell, [...(notes.get(cell) ?? []), `${kind === "not" ? "×" : ""}${count}`].slice(-2));
  }
  return new Map([...notes].map(([cell, counts]) => [cell, counts.join("/")]));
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
