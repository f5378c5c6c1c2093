// @ts-check
// What the coach says during a drill, for the presses and marks so far.
import { replay } from "../play/scoring.js";
import { gettext } from "../wording.js";
import { checkLine, linesFrom } from "./line-check.js";

/** @typedef {{token: number, presses: number[]}} Rule */
/**
 * The answer of lessons/{slug}/drills/.
 * @typedef {object} Drill
 * @property {any} attempt
 * @property {string} task
 * @property {string | null} edge
 * @property {boolean} in_pencil
 * @property {boolean} [by_sight]
 * @property {boolean} [help]
 * @property {string | null} slip
 * @property {number[]} solution
 * @property {import("../coach-frames.js").Step[]} line
 * @property {Rule[]} rules
 */
/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {boolean} [isWrong]
 * @property {boolean} [slipped] Par is out of reach.
 * @property {number[]} [band]
 * @property {number[]} [clue]
 * @property {Rule[]} [applying] The sure method's rules for this last row.
 */
/** @typedef {{start: import("../position.js").Position, presses: number[], marks: number[], hasGuess?: boolean, isLast: boolean}} Play */

const ON_MARKS = {
  works: gettext("Every token would end white, within par. Now play your marks."),
  miscounted: gettext(
    "Count again at the ringed token. It would end black, and a chase leaves no black behind.",
  ),
  "over-par": gettext("This chase needs more marks than par."),
  stranded: gettext("The chase is over, and the ringed token would end black."),
};
const RUB_OUT = gettext("Rub out the guess, and try the next best.");
// Translators: Clear is the button that removes all pencil marks.
const CLEAR = gettext("Tap Clear, and try the next best start.");
const ON_YOUR_OWN = gettext(
  "Your marks have reached par. Would every token end white? If so, play them. If not, try another start.",
);
const LOOK_UP = gettext(
  "Look up each ringed column, and press the top row as listed. Repeats cancel.",
);
const NOT_IN_TABLE = gettext("Black tokens with no blue ring will come right by themselves.");
const FIXED = gettext("The top row’s presses are made. Now chase down again.");
const FIXED_EARLY = gettext(
  "That is enough, as the table’s other presses cancel in pairs. Now chase down again.",
);
const NO_REFUND = gettext("Undo gives no move back, so par is out of reach on this try.");

/**
 * @param {Drill} drill
 * @param {Play} play
 * @returns {Advice}
 */
export function advise(drill, { start, presses, marks, hasGuess, isLast }) {
  const { solution, slip, edge, task } = drill;
  const position = start.press(...presses);
  if (slip === null) return towardsWhite(drill, position, presses);
  const { score, standing } = replay(presses);
  const stray = standing.find(
    (cell, index) => !solution.includes(cell) || standing.indexOf(cell) < index,
  );
  if (stray !== undefined) return { text: slip, isWrong: true, slipped: true, clue: [stray] };
  if (score > standing.length && !position.isSolved)
    return { text: NO_REFUND, isWrong: true, slipped: true };

  const lines = edge ? linesFrom(start, edge) : [];
  if (!drill.in_pencil) return { text: task, band: firstBlack(position, lines) };
  const usual = { text: task, band: lines[0] };
  if (!marks.length) return usual;
  const allowed = solution.length - score;
  const { verdict, token } = checkLine(position, marks, allowed, edge ? [edge] : undefined);
  // Right marks that were made out of order are no mistake.
  const isEarly = verdict !== "works" && marks.every((cell) => solution.includes(cell));
  if (verdict === "going" || isEarly) return usual;
  // Nobody gives a verdict on the daily, so the last drill leaves it to the learner.
  if (isLast && verdict !== "miscounted")
    return marks.length < allowed ? usual : { ...usual, text: ON_YOUR_OWN };
  const hasFailed = verdict === "over-par" || verdict === "stranded";
  return {
    ...usual,
    text: hasFailed ? `${ON_MARKS[verdict]} ${hasGuess ? RUB_OUT : CLEAR}` : ON_MARKS[verdict],
    isWrong: verdict !== "works",
    clue: token === undefined ? [] : [token],
  };
}

/**
 * @param {import("../position.js").Position} position
 * @param {number[][]} lines
 */
const firstBlack = (position, lines) =>
  lines.find((line) => line.some((cell) => position.tokens[cell] === "b"));

/**
 * The sure method. Its table stays in view for as long as only the top row is being pressed.
 * @param {Drill} drill
 * @param {import("../position.js").Position} position
 * @param {number[]} presses
 * @returns {Advice}
 */
function towardsWhite({ task, rules }, position, presses) {
  const rows = linesFrom(position, "top");
  const onTop = presses.slice(presses.map((cell) => cell < position.width).lastIndexOf(false) + 1);
  const chased = position.press(...onTop);
  if (firstBlack(chased, rows) !== rows.at(-1)) {
    const text = presses.length
      ? // Translators: below is the next row down.
        gettext("Chase down: press below each highlighted black token.")
      : task;
    return { text, band: firstBlack(position, rows) };
  }
  const applying = rules.filter(({ token }) => chased.tokens[token] === "b");
  const called = [...applying.flatMap((rule) => rule.presses), ...onTop];
  const isFixed = called.every((cell) => called.filter((other) => other === cell).length % 2 === 0);
  if (isFixed) {
    const isShort = onTop.length < called.length - onTop.length;
    return { text: isShort ? FIXED_EARLY : FIXED, band: firstBlack(position, rows) };
  }
  const blacks = rows[rows.length - 1].filter((cell) => chased.tokens[cell] === "b");
  const text = blacks.length > applying.length ? `${LOOK_UP} ${NOT_IN_TABLE}` : LOOK_UP;
  return { text, applying, band: rows[0], clue: applying.map(({ token }) => token) };
}
