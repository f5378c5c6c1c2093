// @ts-check
// A hint in terms of corners and tips, for the lessons that come before chasing.
import { gettext } from "../wording.js";

/** @import { Hint } from "../play/hints.js" */
/** @import { Position } from "../position.js" */

/**
 * @param {Hint} hint The server's, which follows a chase.
 * @param {Position} position
 * @param {number[]} solution The drill's only shortest one.
 * @param {number[]} presses
 * @returns {Hint}
 */
export function bySight(hint, position, solution, presses) {
  const { tokens, width } = position;
  const all = [...solution, ...presses];
  const needed = all.filter((cell) => all.filter((other) => other === cell).length % 2);
  const plain = { ...hint, unpressed: [], press: gettext("Press the token on gold.") };
  // After a slip, another solution may be shorter than the drill's own.
  if (new Set(needed).size === hint.distance) {
    const corners = [0, width - 1, tokens.length - width, tokens.length - 1];
    const corner = corners.find((cell) => tokens[cell] === "b");
    const area = corner === undefined ? [] : position.reach(corner);
    const cell = needed.find((one) => area.includes(one));
    if (corner !== undefined && cell !== undefined) {
      const where = gettext("Look at the highlighted corner.");
      const reason = gettext(
        "The ringed corner is black, so one of the three highlighted presses is needed.",
      );
      return { ...plain, where, area, reason, clue: corner, cell };
    }
    const tip = tokens.indexOf("b");
    if (needed.includes(tip + width)) {
      const row = Array.from({ length: width }, (_, column) => tip - (tip % width) + column);
      const where = gettext("Look at the topmost black tokens, in the highlighted row.");
      // Translators: below is down the screen.
      const reason = gettext(
        "The ringed token is the tip of a cross. Its middle is one step below.",
      );
      return { ...plain, where, area: row, reason, clue: tip, cell: tip + width };
    }
  }
  const where = gettext("Look at the highlighted tokens.");
  return {
    ...plain,
    where,
    reason: gettext("One of the presses that you need flips the ringed token."),
  };
}
