// @ts-check
// Steps wait in the browser until the server has them. Each has a key of its own, so that no tab
// overwrites another's, and the key names its account, so that it reaches no other.

import { ApiError, post } from "../api.js";
import { byId, dataIn } from "../dom.js";
import { keysStartingWith, load, save } from "../storage.js";

/** @typedef {{lesson: string, step: number}} Step */

const RETRY_MS = 5000;
const NO_ACCOUNT = "guest";

/** @type {{account: number | null, first_names: Record<string, string>, steps: Record<string, number>}} */
export const learner = dataIn("learner");
export const owner = String(learner.account ?? NO_ACCOUNT);

/** This page's own steps, which are sent even where storage is blocked. @type {Set<string>} */
const unsent = new Set();
let retry = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {(whose: string, lesson: string, step: number) => string} */
const keyOf = (whose, lesson, step) => `learned:${whose}:${lesson}:${step}`;

/** @param {string} key @returns {Step} */
function stepIn(key) {
  const [, , lesson, step] = key.split(":");
  return { lesson, step: Number(step) };
}

/** @param {string} whose */
function waitingFor(whose) {
  const start = `learned:${whose}:`;
  const keys = [...new Set([...keysStartingWith(start), ...unsent])].filter((key) =>
    key.startsWith(start),
  );
  // One step that the course does not have would get all the others refused.
  return keys.filter((key) => stepIn(key).step < learner.steps[stepIn(key).lesson]);
}

/** 1.0.0 kept one list of finished lessons, whoever was playing. */
function takeInOldList() {
  const names = [load("lessons")].flat().filter((name) => Object.hasOwn(learner.first_names, name));
  const keys = names.map((name) => keyOf(NO_ACCOUNT, learner.first_names[name], 0));
  for (const key of keys) save(key, true);
  if (keys.every((key) => load(key))) save("lessons", null);
}

/** The steps of this lesson that the server may not have yet. @param {string} lesson */
export const waitingIn = (lesson) =>
  waitingFor(owner)
    .map(stepIn)
    .flatMap((each) => (each.lesson === lesson ? [each.step] : []));

/** @param {string} lesson @param {number} step */
export function record(lesson, step) {
  const key = keyOf(owner, lesson, step);
  unsent.add(key);
  save(key, true);
  return sendWaiting();
}

/**
 * One request at a time, or a visitor's first two would each make a guest.
 * @template T
 * @param {() => Promise<T>} request
 */
export function inTurn(request) {
  const answer = queue.then(request);
  queue = answer.catch(() => {});
  return answer;
}

export const sendWaiting = () => inTurn(send);

async function send() {
  clearTimeout(retry);
  const keys = waitingFor(owner);
  if (keys.length) {
    try {
      await post("lessons/progress/", { account: learner.account, steps: keys.map(stepIn) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const isSignedOut = error.code === "other_player";
      if (!isSignedOut) retry = window.setTimeout(sendWaiting, RETRY_MS);
      showTrouble(isSignedOut ? "unsaved-signed-out" : "unsaved-offline");
      return;
    }
    for (const key of keys) {
      unsent.delete(key);
      save(key, null);
    }
    dispatchEvent(new Event("progress-saved"));
  }
  showTrouble(null);
}

/** @param {string | null} shown */
export function showTrouble(shown) {
  for (const id of ["unsaved-signed-out", "unsaved-offline"]) byId(id).hidden = id !== shown;
}

/** Steps done here with nobody signed in. An account takes them only if its player says so. */
export const unclaimed = {
  exist: () =>
    owner !== NO_ACCOUNT && waitingFor(NO_ACCOUNT).length > 0 && !load(`not-mine:${owner}`),
  claim() {
    for (const key of waitingFor(NO_ACCOUNT)) {
      const { lesson, step } = stepIn(key);
      save(keyOf(owner, lesson, step), true);
      save(key, null);
    }
    return sendWaiting();
  },
  // They stay, for whoever did them.
  disown: () => save(`not-mine:${owner}`, true),
};

takeInOldList();
addEventListener("online", sendWaiting);
