// localStorage as JSON. Where it is blocked or full, play goes on without it.
export const PREFIX = "tokenflip:";

// What the browser refused to keep, for as long as this page lasts.
const refused = new Map();

export function load(key) {
  if (refused.has(key)) return refused.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Saving null removes the key. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    refused.delete(key);
  } catch {
    refused.set(key, value);
  }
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

export function keysStartingWith(start) {
  const keys = new Set(refused.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Only what is in memory, then.
  }
  return [...keys].filter((key) => key.startsWith(start));
}
