// @ts-check
// What is not saved yet, as JSON in sessionStorage: each tab has its own, and overwrites no other's.
// Where storage is blocked or full, the desk works without it.
import { PREFIX } from "../storage.js";

/** @param {string} key @returns {any} Null if nothing is kept. */
export function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. */
export function keep(key, value) {
  try {
    // First, so that an older value does not outlast one that is too large to keep.
    sessionStorage.removeItem(PREFIX + key);
    if (value !== null) sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // It lasts as long as the page, then.
  }
}
