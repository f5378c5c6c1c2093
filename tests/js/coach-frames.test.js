import assert from "node:assert/strict";
import { test } from "node:test";
import { framesOf } from "../../tokenflip_site/static/tokenflip/js/coach-frames.js";

const step = (kind, more) => ({
  kind,
  reason: kind,
  cell: null,
  area: [],
  clue: null,
  tried: [],
  ...more,
});
const TOP = [0, 1, 2];
const LINE = [
  step("edge", { area: TOP }),
  step("dead-end", { area: [7, 8], clue: 7, tried: [3, 5] }),
  step("drop"),
  step("guess", { cell: 1, area: TOP }),
  step("forced", { cell: 4, clue: 1 }),
];

test("a reason is read before its press is made, and a dead end lasts one frame", () => {
  const frames = framesOf(LINE);
  assert.deepEqual(
    frames.map(({ pressed, next }) => [pressed, next]),
    [
      [[], null],
      [[3, 5], null],
      [[], null],
      [[], 1],
      [[1], 4],
      [[1, 4], null],
    ],
  );
  assert.deepEqual([frames[1].stuck, frames[2].stuck, frames[2].band], [[8], [], []]);
  assert.equal(frames.at(-1).reason, "All white in 2 moves.");
});

test("during the chase the edge stays lit, with all but its guess ruled out", () => {
  const { band, ruledOut, guesses } = framesOf(LINE)[4];
  assert.deepEqual([band, ruledOut, guesses], [TOP, [0, 2], [1]]);
});

test("a line that fails is not called solved", () => {
  assert.equal(framesOf(LINE.slice(0, 2)).at(-1).kind, "dead-end");
});
