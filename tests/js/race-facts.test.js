// @ts-check
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { factsOf } from "../../tokenflip_site/static/tokenflip/js/races/facts.js";
import { sceneOf } from "../../tokenflip_site/static/tokenflip/js/races/projector/scenes.js";
import {
  earnsMedal,
  ordinal,
  placeOf,
  verdictOf,
} from "../../tokenflip_site/static/tokenflip/js/races/ranks.js";

const lobby = { live: true, state: "waiting", final: false, starts_at: "a", standings: [] };
const seated = { me: { id: 1, removed: false }, run: { ended_at: null } };

/** Which of the named facts hold. */
function holding(names, race, own, moment) {
  const facts = factsOf(
    { ...lobby, ...race },
    { me: null, run: null, ...own },
    { msToStart: Infinity, play: "not begun", ...moment },
  );
  return names.split(" ").filter((name) => facts[name]);
}

test("the server's clock starts a race, with no word from the feed", () => {
  const at = (msToStart) =>
    holding("isScheduled isCountingDown needsBoards", {}, seated, { msToStart });
  assert.deepEqual([Infinity, 5001, 5000, 0].map(at), [
    [],
    ["isScheduled"],
    ["isCountingDown"],
    ["isCountingDown", "needsBoards"],
  ]);
});

test("a score to beat is beaten, matched or missed, and a miss earns no place or medal", () => {
  const row = { rank: 1, points: 75, solved: 1 };
  const race = { score_to_beat: 6, standings: [{ rank: null, points: 100 }, row] };
  const verdicts = [5, 6, 8, undefined].map((moves) => verdictOf(race, row, moves));
  assert.deepEqual(verdicts, ["beaten", "matched", "missed", null]);
  assert.equal(verdictOf(race, { ...row, solved: 0 }, 2), "gave-up");
  assert.deepEqual([placeOf(race, row), earnsMedal(race, row)], [null, false]);
  assert.deepEqual(holding("showsPodium", { ...race, state: "ended", final: true }), []);
});

test("the projector tells a race that was called off from one with no winner", () => {
  const ended = (ends_at) => sceneOf({ ...lobby, final: true, ends_at }, () => 0);
  assert.deepEqual(["a", "b"].map(ended), ["called-off", "no-winner"]);
});

test("a phone that slept through the end shows the results, and a removed one stops", () => {
  const names = "isPlaying needsBoards showsOwnResult showsBoards isRemoved";
  const ended = { state: "ended", final: true };
  for (const play of ["not begun", "playing"])
    assert.deepEqual(holding(names, ended, seated, { play }), ["showsOwnResult", "showsBoards"]);
  const removed = { me: { id: 1, removed: true } };
  const facts = holding(names, { state: "playing" }, removed, { play: "playing" });
  assert.deepEqual(facts, ["isRemoved"]);
});

test("only a host can leave the board for the controls", () => {
  const moment = { play: "playing", wantsControls: true };
  const asked = (own) => holding("isPlaying isManaging", { state: "playing" }, own, moment);
  assert.deepEqual([seated, { ...seated, is_host: true }].map(asked), [
    ["isPlaying"],
    ["isManaging"],
  ]);
});

test("a challenge lets in whoever opens it, unless it is locked or over", () => {
  const names = "isEntering isLockedOut mayEnter";
  const opened = (race, joinsByItself = true) =>
    holding(names, { live: false, state: "playing", ...race }, {}, { joinsByItself });
  assert.deepEqual(
    [opened({}), opened({}, false), opened({ locked: true }), opened({ state: "ended" })],
    [["isEntering"], ["mayEnter"], ["isLockedOut"], []],
  );
});

test("a room whose race was called off can still be brought to a rematch", () => {
  const calledOff = { state: "ended", final: true, ends_at: lobby.starts_at };
  const facts = holding("isCalledOff mayRematch showsBoards", calledOff, { is_host: true });
  assert.deepEqual(facts, ["isCalledOff", "mayRematch"]);
});

test("every fact that a template asks for exists", () => {
  const folder = new URL("../../templates/races/", import.meta.url);
  const html = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));
  const asked = [...html.join().matchAll(/data-if="(\w+)"/g)].map(([, name]) => name);
  const known = factsOf(lobby, seated, {});
  assert.deepEqual(
    asked.filter((name) => !(name in known)),
    ["isOffline", "isGone"],
  );
});

test("a place leaves out whoever has no rank", () => {
  assert.equal([1, 2, 3, 11, 22, 113].map(ordinal).join(), "1st,2nd,3rd,11th,22nd,113th");
  const standings = [null, 1, 2].map((rank) => ({ rank, points: rank === 2 ? 0 : 100 }));
  const places = standings.map((row) => placeOf({ standings }, row));
  assert.deepEqual(places, [null, { place: "1st", field: 2 }, null]);
});
