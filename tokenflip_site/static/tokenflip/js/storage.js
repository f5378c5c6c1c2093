// The browser's storage as JSON, under the keys of storage-keys.js. Where it is blocked or full, play goes on without it.
import { declarationOf } from "./storage-keys.js";
import { serverNow } from "./time.js";

export const PREFIX = "tokenflip:";
// Each storage area's record of who saved a player's key, and when.
const STAMPS = "stamps";

// What the browser refused to keep, for as long as this page lasts.
const refused = new Map();

export const readCookie = (name) => globalThis.document?.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";

/** Stands for whoever is signed in now, and is empty for a guest. See puzzles/web/account_cookie.py. */
export const currentAccount = () => readCookie("account").replace(/signed-out|deleted/, "");

/** Whose page this is, though another tab may since have signed in or out. */
export const pageAccount = currentAccount();

function areaOf(key) {
  const declared = declarationOf(key);
  if (!declared) throw new Error(`Declare the key "${key}" in storage-keys.js.`);
  return declared.inTab ? "sessionStorage" : "localStorage";
}

function read(area, key) {
  try {
    return JSON.parse(globalThis[area].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Says whether the browser took it. */
function write(area, key, value) {
  try {
    if (value === null) globalThis[area].removeItem(PREFIX + key);
    else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function keysIn(area) {
  try {
    return Object.keys(globalThis[area]).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

export const load = (key) => (refused.has(key) ? refused.get(key) : read(areaOf(key), key));

/** Saving null removes the key. */
export function save(key, value) {
  const area = areaOf(key);
  if (write(area, key, value)) refused.delete(key);
  else {
    refused.set(key, value);
    // An older draft must not come back in place of one that is too large to keep.
    if (declarationOf(key).inTab) write(area, key, null);
  }
  if (declarationOf(key).whose === "player")
    write(area, STAMPS, { ...read(area, STAMPS), [key]: value === null ? undefined : { account: pageAccount, at: serverNow() } });
}

/**
 * Change what is stored now, which another tab may have written since this one last looked.
 * @template T
 * @param {string} key
 * @param {(stored: any) => T} change Gets null when nothing is stored, and returns null to remove it.
 * @returns {T}
 */
export function update(key, change) {
  const value = change(load(key));
  save(key, value);
  return value;
}

/**
 * Call `listener` when another tab may have changed a key, until `signal` aborts.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function watch(key, listener, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
  // A page in the back-forward cache hears no storage events.
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
}

export const keysStartingWith = (start) =>
  [...new Set([...refused.keys(), ...keysIn("localStorage")])].filter((key) => key.startsWith(start));

/** Those that were last saved by `account`, which is "" for a guest. */
export function ownKeys(start, account = pageAccount) {
  const stamps = read("localStorage", STAMPS);
  return keysStartingWith(start).filter((key) => declarationOf(key) && load(key) && (stamps?.[key]?.account ?? pageAccount) === account);
}

/**
 * Remove the players' keys that `isDue` picks.
 * @param {(key: string, stamp: {account: string, at: number}) => boolean} isDue
 * @param {(key: string) => string} ownerIfUnknown For what an earlier release saved.
 */
export function purge(isDue, ownerIfUnknown) {
  for (const area of ["localStorage", "sessionStorage"]) {
    const [before, stamps] = [read(area, STAMPS) ?? {}, {}];
    for (const key of keysIn(area)) {
      if (key === STAMPS || declarationOf(key)?.whose === "device") continue;
      const stamp = before[key] ?? { account: ownerIfUnknown(key), at: serverNow() };
      if (isDue(key, stamp)) write(area, key, null);
      else stamps[key] = stamp;
    }
    if (JSON.stringify(stamps) !== JSON.stringify(before)) write(area, STAMPS, Object.keys(stamps).length ? stamps : null);
  }
}
