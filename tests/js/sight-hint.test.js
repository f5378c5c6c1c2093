// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { bySight } from "../../tokenflip_site/static/tokenflip/js/learn/sight-hint.js";
import { Position } from "../../tokenflip_site/static/tokenflip/js/position.js";

const solution = [1, 12, 13, 24];
const start = Position.blank(5, 5).press(...solution);
const chase = { where: "chase", reason: "chase", press: "chase", go_back: null };

/**
 * @param {number[]} presses
 * @param {number} distance
 */
function hintAfter(presses, distance) {
  const given = { ...chase, area: [], clue: 3, unpressed: [0], cell: 4, distance };
  const hint = bySight(given, start.press(...presses), solution, presses);
  assert.doesNotMatch(JSON.stringify(hint), /chase/);
  return [hint.clue, hint.cell];
}

test("hints lead through the black corners, then the tips", () => {
  assert.deepEqual(hintAfter([], 4), [0, 1]);
  assert.deepEqual(hintAfter([1], 3), [24, 24]);
  assert.deepEqual(hintAfter([1, 24], 2), [7, 12]);
  assert.deepEqual(hintAfter([1, 24, 12], 1), [8, 13]);
});

test("where the drill's solution is no longer the shortest, the server's press stands", () => {
  assert.deepEqual(hintAfter([2, 3], 5), [3, 4]);
});
