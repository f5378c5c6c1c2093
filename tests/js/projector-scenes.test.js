// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  lanesShown,
  marksOf,
  sceneOf,
} from "../../tokenflip_site/static/tokenflip/js/races/projector/scenes.js";

// A moment is given as the milliseconds until it.
const scene = (race) =>
  sceneOf({ live: true, state: "waiting", standings: [{ rank: 1, points: 90 }], ...race }, Number);

test("the scene follows the clock, without waiting for the server's word", () => {
  assert.equal(scene({}), "lobby");
  assert.equal(scene({ starts_at: "60000", ends_at: "90000" }), "lobby");
  assert.equal(scene({ starts_at: "5000", ends_at: "35000" }), "countdown");
  assert.equal(scene({ starts_at: "-1", ends_at: "30000" }), "lanes");
  assert.equal(scene({ state: "playing", starts_at: "-30000", ends_at: "-1" }), "time-up");
});

test("the podium waits for the last presses, and is for those with a rank and points", () => {
  const ended = { state: "ended", starts_at: "-30000", ends_at: "-1" };
  assert.equal(scene({ ...ended, final: false }), "time-up");
  assert.equal(scene({ ...ended, final: true }), "podium");
  assert.equal(scene({ ...ended, final: true, starts_at: "-1" }), "called-off");
  const standings = [
    { rank: null, points: 100 },
    { rank: 1, points: 0 },
  ];
  assert.equal(scene({ ...ended, final: true, standings }), "no-winner");
});

test("a race with nobody in it keeps showing the way in", () => {
  assert.equal(scene({ live: false, state: "playing", standings: [] }), "lobby");
});

test("in a room of any size the leaders stay, and everyone has a turn in one of ten lanes", () => {
  for (let size = 1; size <= 200; size++) {
    const room = [...Array(size).keys()];
    const turns = Array.from({ length: Math.ceil(size / 5) }, (_, turn) => lanesShown(room, turn));
    for (const shown of turns) {
      assert.deepEqual(shown.slice(0, 5), room.slice(0, 5));
      assert.equal(new Set(shown).size, Math.min(size, 10));
    }
    assert.equal(new Set(turns.flat()).size, size);
  }
});

test("a lane has a mark for each board", () => {
  assert.deepEqual(marksOf({ lane: [100, 80, 0], finished: false }, 5), [
    "par",
    "solved",
    "given-up",
    "in-play",
    "ahead",
  ]);
  assert.deepEqual(marksOf({ lane: [100], finished: true }, 2), ["par", "ahead"]);
});
