// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { merged, standingOf } from "../../tokenflip_site/static/tokenflip/js/runs/standing.js";

const attempt = (number, changes) => ({
  id: `a${number}`,
  number,
  board: ["bb", "bw"],
  par: 1,
  presses: [],
  state: "playing",
  outcome: null,
  ...changes,
});
const run = { misses_allowed: 2, par_is_limit: true, attempts: [attempt(1), attempt(2)] };

test("play that the server has not heard of moves the run on", () => {
  const cleared = standingOf(run, { a1: { presses: [0] } });
  assert.deepEqual([cleared.cleared, cleared.current.id], [1, "a2"]);
  const missed = standingOf(run, { a1: { presses: [3] }, a2: { presses: [], gaveUp: true } });
  assert.deepEqual(missed, { cleared: 0, misses: 2, isOver: true, current: undefined });
});

test("the server's outcome stands, and an answer that was overtaken cannot undo it", () => {
  const missed = attempt(1, { presses: [3], state: "given_up", outcome: "missed" });
  const latest = merged(run, { attempts: [missed, attempt(2), attempt(3)] });
  const standing = standingOf(merged(latest, run), { a1: { presses: [0] } });
  assert.deepEqual([standing.cleared, standing.misses, standing.current.id], [0, 1, "a2"]);
  assert.equal(merged(latest, run).attempts.length, 3);
});
