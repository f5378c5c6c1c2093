// @ts-check
// Follows a race: by server-sent events while they flow, and by polling while they do not.
import { get } from "../api.js";

/**
 * @typedef {object} Standing
 * @property {number} id
 * @property {number | null} rank
 * @property {string} player
 * @property {number} points
 * @property {number} solved
 * @property {boolean} finished
 * @property {number[]} lane The points of each board that has ended.
 *
 * @typedef {object} Race As everyone sees it.
 * @property {string} code
 * @property {string} name
 * @property {boolean} live
 * @property {"waiting" | "playing" | "ended"} state
 * @property {boolean} final
 * @property {string} now
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {number | null} seconds
 * @property {number} board_count
 * @property {boolean} locked
 * @property {string | null} host
 * @property {number | null} score_to_beat
 * @property {string | null} rematch
 * @property {number} version
 * @property {Standing[]} standings
 */

// A stream opens with the race, so one that says nothing is being held back by a proxy.
const OPENING_MS = 2500;
// The server repeats an unchanged race every ten seconds.
const SILENCE_MS = 15000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30000;
// A larger room polls less often, so that all of it together asks under 40 times a second.
const SHUT_OUT = ["members_only", "not_authenticated"];
const POLL_MS = 1000;
const POLL_MS_A_RACER = 25;

/**
 * Writes raise the version. The clock alone moves a race on within one.
 * @param {Race} race
 */
const progressOf = ({ version, state, final }) =>
  4 * version + ["waiting", "playing", "ended"].indexOf(state) + +final;

/** Fires "change". */
export class RaceFeed extends EventTarget {
  isOnline = true;
  isGone = false;
  /** @type {EventSource | null} */
  #stream = null;
  #isFlowing = false;
  #isAsking = false;
  #retryMs = FIRST_RETRY_MS;
  // The server's clock less `performance.now()`, which the device's own clock cannot move.
  #clockOffset = -Infinity;
  #streamTimer = 0;
  #pollTimer = 0;
  #closing = new AbortController();

  /** @param {Race} race */
  constructor(race) {
    super();
    this.race = race;
    this.accept(race);
    const { signal } = this.#closing;
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#wake(), { signal });
    // A browser has six connections to a site, so a hidden tab gives its own back.
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    if (this.#isWanted) this.#listen();
  }

  /** @param {Race} race From any answer. An older one is ignored. */
  accept(race) {
    if (race.code !== this.race.code) return;
    // An answer took time to arrive, so the latest time that any implies is the truest.
    this.#clockOffset = Math.max(this.#clockOffset, Date.parse(race.now) - performance.now());
    if (progressOf(race) <= progressOf(this.race)) return;
    this.race = race;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} moment */
  msUntil(moment) {
    return Date.parse(moment) - this.#clockOffset - performance.now();
  }

  async refresh() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    clearTimeout(this.#pollTimer);
    const answer = await get(`races/${this.race.code}/`).catch((error) => error);
    this.#isAsking = false;
    if (!(answer instanceof Error)) this.#hear(answer);
    else if ("status" in answer && answer.status === 404) this.#noteGone();
    // They have left the league, or been signed out. The server's page says what to do.
    else if ("code" in answer && SHUT_OUT.includes(String(answer.code))) location.reload();
    else this.#setOnline(this.#isFlowing);
    if (this.#isFlowing || !this.#isWanted) return;
    this.#pollTimer = setTimeout(
      () => this.refresh(),
      POLL_MS + POLL_MS_A_RACER * this.race.standings.length,
    );
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  get #isWanted() {
    return !document.hidden && !this.#closing.signal.aborted;
  }

  /** A stream that slept can look open and be dead. */
  #wake() {
    this.#hangUp();
    this.#retryMs = FIRST_RETRY_MS;
    if (!this.#isWanted) return;
    this.#listen();
    this.refresh();
  }

  #listen() {
    this.#stream = new EventSource(`/api/v1/races/${this.race.code}/events/?gzip=1`);
    this.#stream.onerror = () => this.#fallBack();
    this.#stream.onmessage = ({ data }) => {
      // A server that cannot hold a stream still sends one event, so it takes two to prove it.
      if (this.#isFlowing) this.#retryMs = FIRST_RETRY_MS;
      this.#isFlowing = true;
      clearTimeout(this.#pollTimer);
      this.#expectWithin(SILENCE_MS);
      this.#hear(JSON.parse(data));
    };
    this.#expectWithin(OPENING_MS);
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#streamTimer);
    this.#streamTimer = setTimeout(() => this.#fallBack(), milliseconds);
  }

  #fallBack() {
    this.#hangUp();
    // At random, so that a room does not come back all at once.
    this.#streamTimer = setTimeout(() => this.#listen(), this.#retryMs * (1 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.refresh();
  }

  #hangUp() {
    this.#stream?.close();
    this.#isFlowing = false;
    clearTimeout(this.#streamTimer);
    clearTimeout(this.#pollTimer);
  }

  /** @param {Race} race */
  #hear(race) {
    this.accept(race);
    this.#setOnline(true);
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    this.dispatchEvent(new Event("change"));
  }

  #noteGone() {
    this.isGone = true;
    this.close();
    this.dispatchEvent(new Event("change"));
  }
}
