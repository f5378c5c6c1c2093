// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { swept } from "../../tokenflip_site/static/tokenflip/js/play/drag.js";
import {
  BLANK,
  cellsWith,
  cheapestOrder,
  cleared,
  guessed,
  marked,
  notesOf,
  readHistory,
  recorded,
  redone,
  rubbedOut,
  showing,
  undone,
} from "../../tokenflip_site/static/tokenflip/js/play/marks.js";

const both = (plan, presses = []) => ["press", "not"].map((kind) => cellsWith(plan, kind, presses));
const tap = (plan, ...cells) => cells.reduce((next, cell) => marked(next, [cell], []), plan);
const guess = (plan, cell, ...later) => tap(guessed(plan, [cell], []), ...later);
const rub = (plan) => rubbedOut(plan, []);
const depths = (plan) => showing(plan, []).map(({ cell, depth }) => [cell, depth]);
const notes = (plan, isSecond = false) => Object.fromEntries(notesOf(plan, isSecond));

test("a token goes from press to not this one to no mark", () => {
  assert.deepEqual(both(tap(BLANK, 4)), [[4], []]);
  assert.deepEqual(both(tap(BLANK, 4, 4)), [[], [4]]);
  assert.deepEqual(tap(BLANK, 4, 4, 4), BLANK);
});

test("a press hides a mark, undoing it brings the mark back, and a hidden mark starts again", () => {
  const plan = tap(BLANK, 4);
  assert.deepEqual(both(plan, [1, 4]), [[], []]);
  assert.deepEqual(both(plan, [1, 4, 4]), [[4], []]);
  assert.deepEqual(both(marked(plan, [4], [4]), [4]), [[4], []]);
});

test("the marks that releases 1.0.0 and 1.1.0 kept still show", () => {
  assert.deepEqual(both(readHistory([9, 2], [9]).plan, [9]), [[9, 2], []]);
  const { plan } = readHistory({ 2: ["press", 0], 5: ["not", 0], 9: ["press", 0] }, [9]);
  assert.deepEqual(both(plan, [9]), [[2], [5]]);
  assert.deepEqual(both(plan, [9, 9]), [[2, 9], [5]]);
});

test("a drag marks a row, crosses out all but its presses, and rubs out only crosses", () => {
  const row = [0, 1, 2, 3];
  assert.deepEqual(both(marked(BLANK, row, [])), [row, []]);
  const crossed = marked(tap(BLANK, 2, 0), row, []);
  assert.deepEqual(both(crossed), [[2], [0, 1, 3]]);
  assert.deepEqual(both(marked(crossed, row, [])), [[2], []]);
});

test("a drag keeps to one row or column, skips holes and forgives a slip", () => {
  const position = { width: 4, height: 3, tokens: [..."wwwwww_wwwww"] };
  assert.deepEqual(swept(position, 4, 9, 1.4), [4, 5, 7]);
  assert.deepEqual(swept(position, 9, 0.9, -5), [9, 5, 1]);
  assert.deepEqual(swept(position, 5, -0.6, 0.3), [5]);
});

test("guesses nest two deep, and rubbing one out removes just its marks", () => {
  const first = guess(tap(BLANK, 20), 0, 5);
  const second = guess(first, 3, 8, 9);
  assert.deepEqual(depths(second), [
    [20, 0],
    [0, 1],
    [5, 1],
    [3, 2],
    [8, 2],
    [9, 2],
  ]);
  assert.equal(guessed(second, [4], []), second);
  assert.deepEqual(rub(second).layers, first.layers);
  assert.deepEqual(notes(rub(second), true), { 3: "6" });
  assert.deepEqual(notes(rub(second)), {});
  assert.deepEqual(depths(rub(rub(second))), [[20, 0]]);
  assert.deepEqual(notes(rub(rub(second))), { 0: "3" });
});

test("marks that a guess changed come back when it is rubbed out", () => {
  const before = tap(BLANK, 1, 1, 2, 2, 7);
  const changed = guess(before, 1, 2, 7);
  assert.deepEqual(both(changed), [[1], [7]]);
  assert.deepEqual(rub(changed).layers, before.layers);
});

test("a mark can become the guess afterwards, and a guess that is taken away frees its marks", () => {
  const plan = guess(tap(BLANK, 20, 0, 5), 0);
  assert.deepEqual(depths(plan), [
    [20, 0],
    [0, 1],
    [5, 1],
  ]);
  assert.deepEqual(tap(plan, 0, 0), tap(BLANK, 20, 5));
});

test("an edge with no presses is one guess, noted in its middle", () => {
  const plan = tap(guessed(BLANK, [4, 3, 2, 1, 0], []), 6, 7);
  assert.deepEqual(both(plan), [
    [6, 7],
    [0, 1, 2, 3, 4],
  ]);
  assert.deepEqual(notes(rub(plan)), { 2: "×2" });
});

test("a pair shows as tried from either of its tokens, and a corner keeps two notes", () => {
  const tried = rub(rub(guess(guess(BLANK, 0), 3, 8, 9)));
  assert.deepEqual(notes(tried), { 0: "4" });
  assert.deepEqual(notes(guess(tried, 3), true), { 0: "4" });
  assert.deepEqual(notes(guess(tried, 1), true), {});
  assert.deepEqual(notes(rub(guess(tried, 0))), { 0: "4" });
  assert.deepEqual(notes(rub(guess(tried, 0, 1))), { 0: "4/2" });
});

test("clearing takes the marks first and the notes second", () => {
  const once = cleared(guess(rub(guess(BLANK, 0, 5)), 1, 6));
  assert.deepEqual([both(once), notes(once)], [[[], []], { 0: "2" }]);
  assert.deepEqual(cleared(once), BLANK);
});

test("any run of changes is undone and redone step by step, through storage", () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const changes = [
    tap,
    tap,
    tap,
    guess,
    rub,
    (plan, cell) => guessed(plan, [cell, cell + 1], []),
    cleared,
  ];
  let history = readHistory(null, []);
  const plans = [history.plan];
  while (plans.length < 2000) {
    const next = recorded(history, changes[random(changes.length)](history.plan, random(5)));
    if (next !== history) plans.push(next.plan);
    history = readHistory(JSON.parse(JSON.stringify(next)), []);
    assert.ok(history.plan.layers.length <= 3);
  }
  for (let back = 2; back <= 51; back++) {
    history = undone(history);
    assert.deepEqual(history.plan, plans.at(-back));
  }
  assert.deepEqual(undone(history), history);
  assert.deepEqual(redone(history).plan, plans.at(-50));
  assert.deepEqual(recorded(history, tap(history.plan, 9)).future, []);
});

test("marks that are free undos are played first", () => {
  assert.deepEqual(cheapestOrder([1, 5, 7, 9], [1, 2, 7, 9]), [9, 7, 1, 5]);
});
