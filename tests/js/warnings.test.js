// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { warningFor } from "../../tokenflip_site/static/tokenflip/js/play/warnings.js";

const COSTLY = ["hint", "preview", "restart"];
const DAILY = { stake: "rank", help: true, streak: true, until: "2027-02-04T01:00:00Z" };

const words = (action, terms, state = {}) =>
  warningFor(action, terms, { assisted: false, now: 0, ...state })?.text.join(" ") ?? null;

test("everything that costs a rank or a rating names it first", () => {
  for (const stake of ["rank", "rating"]) {
    for (const action of [...COSTLY, "give-up"])
      assert.match(words(action, { stake, help: true }), new RegExp(stake));
  }
});

test("nothing is asked when the stake is absent, spent or has lapsed", () => {
  for (const action of COSTLY) {
    assert.equal(words(action, { stake: null, help: true }), null);
    assert.equal(words(action, DAILY, { assisted: true }), null);
    assert.equal(words(action, DAILY, { now: Date.parse(DAILY.until) }), null);
  }
});

test("a streak is mentioned only while there is one to lose", () => {
  assert.match(words("give-up", DAILY, { assisted: true }), /Your streak will end/);
  assert.doesNotMatch(words("give-up", DAILY, { now: Date.parse(DAILY.until) }), /streak|rank/);
  for (const action of ["hint", "give-up"])
    assert.doesNotMatch(words(action, { ...DAILY, streak: false }), /streak/);
});
test("giving up says whether a rest day will keep the streak", () => {
  assert.match(words("give-up", { ...DAILY, restDays: 1 }), /uses a rest day/);
  assert.match(words("give-up", { ...DAILY, restDays: 0 }), /Your streak will end\. /);
  assert.match(words("give-up", DAILY), /unless you have a rest day/);
});
