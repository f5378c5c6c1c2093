// @ts-check
// Every key that a script may store, after "tokenflip:". A name that ends in ":" or "-" stands for
// all the keys that start with it. storage.js refuses any other, and shared-device.js purges by this.

/**
 * @typedef {object} Declaration
 * @property {"device" | "player"} whose A player's belongs to whoever last saved it.
 * @property {"absence" | "sign-out" | "deletion"} [until] What ends a player's: anyone else being
 *   here, a sign-out or another's sign-in, or only the deletion of their account.
 * @property {number} [days] Since it was last saved.
 * @property {boolean} [isPlay] The site may lack it, so it outlasts even a pupil's sign-in.
 * @property {boolean} [inTab] In sessionStorage, so that each tab has its own.
 * @property {string} [staysWith] It is kept while this key exists for the same id.
 */

/** @type {Declaration} */
const DEVICE = { whose: "device" };
/** It waits for its player, and shows to nobody else. @type {Declaration} */
const WAITING = { whose: "player", until: "deletion", days: 365 };
/** @type {Declaration} */
const UNSENT = { ...WAITING, isPlay: true };
/** @type {Declaration} */
const DESK_DRAFT = { whose: "player", until: "sign-out", inTab: true };

/** @type {Record<string, Declaration>} */
export const KEYS = {
  theme: DEVICE,
  announcement: DEVICE,
  "confirm-taps": DEVICE,
  "hide-clock": DEVICE,
  sound: DEVICE,
  vibration: DEVICE,
  stock: DEVICE,
  // The account that was last signed in, until it signs out.
  account: DEVICE,
  // Release 1.0.0's finished lessons, which name no player.
  lessons: DEVICE,
  "outbox:": UNSENT,
  "run:": UNSENT,
  "learned:": UNSENT,
  "not-mine:": WAITING,
  "overruled:": WAITING,
  "pencil:": { whose: "player", until: "deletion", days: 30 },
  "kept:": { whose: "player", until: "absence", days: 7, staysWith: "outbox:" },
  // Tells other tabs that an attempt has ended or had help.
  changed: { whose: "player", until: "absence" },
  "race-draft": { whose: "player", until: "sign-out", days: 1 },
  "draft-": DESK_DRAFT,
  "order:": DESK_DRAFT,
  "pasted-": DESK_DRAFT,
};

/** @param {string} key @returns {Declaration | undefined} */
export const declarationOf = (key) =>
  Object.entries(KEYS).find(([name]) =>
    /[:-]$/.test(name) ? key.startsWith(name) : key === name,
  )?.[1];
