// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cheapestOrder,
  cycled,
  readMarks,
  showing,
} from "../../tokenflip_site/static/tokenflip/js/play/marks.js";

const both = (marks, presses) => [showing(marks, "press", presses), showing(marks, "not", presses)];

test("a token goes from press to not this one to no mark", () => {
  const once = cycled({}, 4, []);
  const twice = cycled(once, 4, []);
  assert.deepEqual(both(once, []), [[4], []]);
  assert.deepEqual(both(twice, []), [[], [4]]);
  assert.deepEqual(cycled(twice, 4, []), {});
});

test("a press hides a mark, and undoing it brings the mark back", () => {
  const marks = cycled({}, 4, []);
  assert.deepEqual(showing(marks, "press", [1, 4]), []);
  assert.deepEqual(showing(marks, "press", [1, 4, 4]), [4]);
});

test("a token whose mark is hidden starts again from press", () => {
  assert.deepEqual(both(cycled(cycled({}, 4, []), 4, [4]), [4]), [[4], []]);
});

test("every mark that release 1.0.0 kept shows, even on a token that was pressed", () => {
  assert.deepEqual(showing(readMarks([9, 2], [9]), "press", [9]), [2, 9]);
});

test("marks that are free undos are played first", () => {
  assert.deepEqual(cheapestOrder([1, 5, 7, 9], [1, 2, 7, 9]), [9, 7, 1, 5]);
});
