// @ts-check
// Following a race, against a stand-in for the browser and the server, on a clock of the test's own.
import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { RaceFeed } from "../../tokenflip_site/static/tokenflip/js/races/feed.js";

const NOON = Date.parse("2027-02-03T12:00:00Z");
let clock, server, streams, tab, feed, changes;

const at = (milliseconds) => new Date(NOON + milliseconds).toISOString();
const race = (version, more = {}) => ({
  code: "KQ7M4X",
  version,
  state: "waiting",
  final: false,
  now: at(clock),
  standings: [],
  ...more,
});
const openStreams = () => streams.filter((stream) => stream.isOpen);
const send = (sent) => openStreams()[0].onmessage({ data: JSON.stringify(sent) });

async function pass(milliseconds) {
  for (let left = milliseconds; left >= 0; left -= 100) {
    await settle();
    if (!left) return;
    clock += 100;
    mock.timers.tick(100);
  }
}

function show(isShown) {
  Object.assign(document, { hidden: !isShown });
  document.dispatchEvent(new Event("visibilitychange"));
}

beforeEach(() => {
  [clock, streams, changes, tab] = [0, [], 0, new EventTarget()];
  server = { version: 1, standings: [], polls: 0, status: 200, onStream: () => {} };
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => clock);
  // The average of a room's random pauses.
  mock.method(Math, "random", () => 0.5);
  Object.assign(globalThis, {
    document: new EventTarget(),
    addEventListener: tab.addEventListener.bind(tab),
    EventSource: class {
      isOpen = true;
      constructor() {
        streams.push(this);
        queueMicrotask(() => server.onStream(this));
      }
      close() {
        this.isOpen = false;
      }
    },
    async fetch() {
      server.polls += 1;
      if (!server.status) throw new TypeError("Failed to fetch");
      const body = race(server.version, { standings: server.standings });
      return { ok: server.status === 200, status: server.status, json: async () => body };
    },
  });
  feed = new RaceFeed(race(1));
  feed.addEventListener("change", () => changes++);
});

afterEach(() => {
  feed.close();
  mock.timers.reset();
  mock.restoreAll();
});

test("a stream that flows is never polled, and a repeated race is no change", async () => {
  for (const version of [1, 2, 2, 2, 3]) {
    send(race(version));
    await pass(10000);
  }
  assert.deepEqual([feed.race.version, changes, server.polls, streams.length], [3, 2, 0, 1]);
});

test("the race never goes back, whichever way an old answer comes", async () => {
  send(race(5, { state: "playing" }));
  send(race(4, { state: "playing" }));
  feed.accept(race(5));
  await feed.refresh();
  feed.accept(race(9, { code: "REMATCH" }));
  assert.deepEqual([feed.race.version, feed.race.state, changes], [5, "playing", 1]);
  for (const final of [false, true, false]) send(race(5, { state: "ended", final }));
  assert.deepEqual([feed.race.final, changes], [true, 3]);
});

const CANNOT_STREAM = {
  refused: (stream) => stream.onerror(),
  "held back by a proxy": () => {},
  "closed after one event": (stream) => {
    send(race(server.version));
    stream.onerror();
  },
};
for (const [how, onStream] of Object.entries(CANNOT_STREAM)) {
  test(`a stream that is ${how} gives way to polling, and is tried ever less often`, async () => {
    server.onStream = onStream;
    onStream(streams[0]);
    await pass(3000);
    for (let second = 0; second < 120; second++) {
      server.version += 1;
      await pass(1100);
      assert.deepEqual([feed.race.version, feed.isOnline], [server.version, true]);
      assert.ok(openStreams().length <= 1);
    }
    assert.ok(streams.length < 12 && server.polls < 150);
  });
}

test("polling stops once a stream flows again", async () => {
  server.onStream = () => send(race(2));
  streams[0].onerror();
  await pass(2100);
  const { polls } = server;
  await pass(10000);
  assert.deepEqual([feed.race.version, server.polls, openStreams().length], [2, polls, 1]);
});

test("a full room polls under 40 times a second", async () => {
  Object.assign(server, { version: 2, standings: Array(200).fill({}) });
  await pass(120000);
  assert.ok(server.polls > 10 && (200 * server.polls) / 120 < 40, `${server.polls} polls`);
});

test("a stream that falls silent is replaced", async () => {
  send(race(1));
  server.version = 2;
  await pass(17100);
  assert.deepEqual([feed.race.version, streams[0].isOpen, openStreams().length], [2, false, 1]);
});

test("a hidden tab holds no connection, and catches up on waking", async () => {
  send(race(1));
  show(false);
  server.version = 7;
  await pass(60000);
  assert.deepEqual([openStreams().length, server.polls], [0, 0]);
  show(true);
  await pass(0);
  assert.deepEqual([openStreams().length, feed.race.version], [1, 7]);
});

test("an outage is reported, and so is its end", async () => {
  server.status = 0;
  tab.dispatchEvent(new Event("offline"));
  await pass(0);
  assert.deepEqual([feed.isOnline, changes], [false, 1]);
  server.status = 200;
  await pass(1100);
  assert.deepEqual([feed.isOnline, changes], [true, 2]);
});

test("a deleted race is not asked for again", async () => {
  server.status = 404;
  streams[0].onerror();
  await pass(60000);
  assert.deepEqual([feed.isGone, server.polls, streams.length], [true, 1, 1]);
});

test("someone who may no longer follow a league's race gets the page that says so", async () => {
  const reload = mock.fn();
  const refusal = { code: "members_only", detail: "This is for the members of a league." };
  Object.assign(globalThis, {
    location: { reload },
    fetch: async () => ({ ok: false, status: 403, json: async () => refusal }),
  });
  streams[0].onerror();
  await pass(0);
  assert.equal(reload.mock.callCount(), 1);
});

test("time is the server's: a slow answer does not set it back, and a sleep does not hold it up", async () => {
  await pass(1000);
  send(race(2, { now: at(200) }));
  assert.equal(feed.msUntil(at(5000)), 4000);
  // `performance.now()` stands still while a phone sleeps.
  send(race(2, { now: at(61000) }));
  assert.equal(feed.msUntil(at(5000)), -56000);
});
