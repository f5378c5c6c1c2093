// @ts-check
// The saving logic, against a stand-in for the browser and for the API's presses route.
import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { readOutbox, writeOutbox } from "../../tokenflip_site/static/tokenflip/js/outbox.js";
import { AttemptSync } from "../../tokenflip_site/static/tokenflip/js/play/attempt-sync.js";
import { load, update } from "../../tokenflip_site/static/tokenflip/js/storage.js";

let server;
let tab;
let mounted;
const timers = new Set();

const describe = () => ({
  id: "a",
  elapsed_ms: 0,
  assisted: false,
  ...structuredClone(server.attempt),
});

function answer(options) {
  const { attempt } = server;
  if (!options.body) return Response.json(describe());
  const { offset, cells } = JSON.parse(options.body);
  const known = attempt.presses.slice(offset, offset + cells.length);
  if (offset > attempt.presses.length) return Response.json({ code: "gap" }, { status: 409 });
  if (known.some((cell, index) => cell !== cells[index]))
    return Response.json({ code: "disagreement" }, { status: 409 });
  attempt.presses.push(...cells.slice(known.length));
  return Response.json(describe());
}

beforeEach(() => {
  server = { attempt: { presses: [], state: "playing" }, requests: 0, trouble: null };
  tab = new EventTarget();
  timers.clear();
  mounted = new AbortController();
  const localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, value) => Reflect.set(localStorage, key, value),
    removeItem: (key) => delete localStorage[key],
  });
  Object.defineProperty(globalThis, "localStorage", { value: localStorage, configurable: true });
  Object.assign(globalThis, {
    document: Object.assign(new EventTarget(), { cookie: "csrftoken=token" }),
    addEventListener: tab.addEventListener.bind(tab),
    dispatchEvent: tab.dispatchEvent.bind(tab),
    navigator: {},
    setTimeout(run, delay) {
      const timer = { run, delay };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
    async fetch(_url, options) {
      server.requests += 1;
      if (server.trouble === "offline") throw new TypeError("Failed to fetch");
      if (server.trouble === "signed out")
        return Response.json({ code: "not_found" }, { status: 404 });
      const response = answer(options);
      if (server.trouble === "lost reply") throw new TypeError("Failed to fetch");
      return response;
    },
  });
});

afterEach(() => mounted.abort());

async function open() {
  const sync = new AttemptSync(describe(), mounted.signal);
  const heard = [];
  for (const type of ["change", "overruled"]) sync.addEventListener(type, () => heard.push(type));
  sync.start();
  await sync.flush();
  return { sync, heard };
}

async function wait(milliseconds) {
  for (const timer of [...timers])
    if (timer.delay <= milliseconds && timers.delete(timer)) timer.run();
  for (let turn = 0; turn < 10; turn++) await settle();
}

test("presses show at once, and leave the outbox once they are saved", async () => {
  const { sync } = await open();
  sync.add([1]);
  sync.add([2, 3]);
  assert.deepEqual([sync.presses, readOutbox("a"), sync.isSaved], [[1, 2, 3], [1, 2, 3], false]);
  await sync.flush();
  assert.deepEqual(
    [server.attempt.presses, readOutbox("a"), sync.isSaved],
    [[1, 2, 3], null, true],
  );
});

for (const trouble of ["offline", "lost reply"]) {
  test(`${trouble}: it tries again by itself, and counts each press once`, async () => {
    const { sync } = await open();
    server.trouble = trouble;
    sync.add([1, 2]);
    await sync.flush();
    assert.ok(sync.error.isTemporary);
    server.trouble = null;
    await wait(500);
    assert.deepEqual([server.attempt.presses, sync.isSaved, sync.error], [[1, 2], true, null]);
  });
}

test("signed out: the presses are kept, and not sent over and over", async () => {
  const { sync } = await open();
  server.trouble = "signed out";
  sync.add([1]);
  await sync.flush();
  await wait(60000);
  assert.deepEqual([server.requests, readOutbox("a")], [1, [1]]);
});

test("presses that release 1.0.0 left in the browser are sent", async () => {
  localStorage.setItem("tokenflip:outbox:a", '{"presses":[4,5],"at":1700000000000}');
  await open();
  assert.deepEqual(server.attempt.presses, [4, 5]);
});

test("another device's presses stand, and the player is told", async () => {
  const { sync, heard } = await open();
  server.attempt.presses = [7];
  sync.add([1]);
  await sync.flush();
  assert.deepEqual([sync.presses, readOutbox("a")], [[7], null]);
  assert.ok(heard.includes("overruled"));
});

test("a server that has been restored gets every press again", async () => {
  server.attempt.presses = [1, 2];
  const { sync } = await open();
  server.attempt.presses = [1];
  sync.add([3]);
  await sync.flush();
  assert.deepEqual(server.attempt.presses, [1, 2, 3]);
});

test("a tab that slept does not write over another's unsaved presses", async () => {
  const { sync, heard } = await open();
  server.trouble = "offline";
  writeOutbox("a", [4, 5]);
  sync.add([1]);
  await sync.flush();
  assert.deepEqual(
    [sync.presses, readOutbox("a")],
    [
      [4, 5],
      [4, 5],
    ],
  );
  assert.ok(heard.includes("overruled"));
});

test("coming back from the back-forward cache catches up with other tabs and the server", async () => {
  const { sync } = await open();
  const comeBack = () =>
    tab.dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true }));
  writeOutbox("a", [4]);
  comeBack();
  assert.deepEqual(sync.presses, [4]);
  await sync.flush();
  server.attempt.presses.push(5);
  comeBack();
  await wait(0);
  assert.deepEqual(sync.presses, [4, 5]);
});

test("a late answer takes back neither a press, a hint nor the end", async () => {
  const { sync } = await open();
  const early = describe();
  sync.noteAssisted();
  sync.accept(early);
  assert.ok(sync.saved.assisted);
  sync.accept({ ...early, presses: [1], state: "given_up" });
  sync.accept(early);
  sync.accept({ ...early, presses: [1] });
  assert.deepEqual([sync.presses, sync.hasEnded], [[1], true]);
});

test("once disposed of it is silent, and its unsaved presses still arrive", async () => {
  const { sync, heard } = await open();
  server.trouble = "offline";
  sync.add([1]);
  await sync.flush();
  mounted.abort();
  heard.length = server.requests = 0;
  server.trouble = null;
  sync.add([2]);
  tab.dispatchEvent(new Event("online"));
  await wait(60000);
  assert.deepEqual([server.attempt.presses, server.requests, heard], [[1], 1, []]);
});

test("an update starts from what is stored, or from memory where storage is refused", () => {
  localStorage.setItem("tokenflip:stock", "[1]");
  assert.deepEqual(
    update("stock", (list) => [...list, 2]),
    [1, 2],
  );
  localStorage.setItem = () => assert.fail("Storage is full.");
  update("stock", (list) => [...list, 3]);
  assert.deepEqual(load("stock"), [1, 2, 3]);
});
