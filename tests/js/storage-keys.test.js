// @ts-check
// No script stores anything that storage-keys.js does not declare.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load, save } from "../../tokenflip_site/static/tokenflip/js/storage.js";
import { declarationOf, KEYS } from "../../tokenflip_site/static/tokenflip/js/storage-keys.js";

const FOLDER = new URL("../../tokenflip_site/static/tokenflip/js/", import.meta.url);
// They run before the first paint, so they are not modules and cannot import storage.js.
const CLASSIC = ["theme.js", "announcement.js"];
const scripts = readdirSync(FOLDER, { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => ({ name, source: readFileSync(new URL(name, FOLDER), "utf8") }));

/** The start of each key that is written out, in the call itself or in a constant. */
function keysIn(source) {
  const calls = /(?<![.#\w])(?:load|save|update|watch|keysStartingWith)\((?:["`]([^"`$]+)|(\w+))/g;
  const constant = (name) => source.match(`\\b${name} = (?:\\(.*\\) => )?["\`]([^"\`$]+)`)?.[1];
  return [...source.matchAll(calls)].flatMap(([, text, name]) => text ?? constant(name) ?? []);
}

test("only storage.js and the classic scripts touch the browser's storage", () => {
  const touching = scripts.filter(({ source }) =>
    /localStorage|sessionStorage|indexedDB/.test(source.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "")),
  );
  assert.deepEqual(touching.map(({ name }) => name).sort(), [...CLASSIC, "storage.js"].sort());
});

test("a classic script uses one key, which is the device's", () => {
  for (const { source } of scripts.filter(({ name }) => CLASSIC.includes(name))) {
    assert.doesNotMatch(source, /Storage(?!\.\w+Item\(KEY\b| is blocked)/);
    assert.equal(declarationOf(source.match(/KEY = "tokenflip:(.+)"/)[1])?.whose, "device");
  }
});

test("every key that a script spells is declared", () => {
  const used = scripts
    .filter(({ source }) => source.includes('/storage.js"'))
    .flatMap(({ source }) => keysIn(source));
  for (const key of ["sound", "kept:", "race-draft", "outbox:"]) assert.ok(used.includes(key), key);
  assert.deepEqual(
    used.filter((key) => !declarationOf(key)),
    [],
  );
});

test("a key that is put together at run time is refused unless it is declared", () => {
  assert.throws(() => save("diary:1", true), /Declare the key "diary:1"/);
  assert.throws(() => load("soundtrack"), /Declare the key/);
});

test("whatever is a player's says what ends it", () => {
  for (const [key, { whose, until, days }] of Object.entries(KEYS)) {
    assert.equal(Boolean(until), whose === "player", key);
    if (until === "deletion") assert.ok(days, key);
  }
});
