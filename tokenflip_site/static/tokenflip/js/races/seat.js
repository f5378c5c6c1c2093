// @ts-check
// This browser's own part in a race, which the feed that everyone shares cannot carry.
import { get, post } from "../api.js";

/** @import { Own } from "./facts.js" */
/** @import { Race, RaceFeed } from "./feed.js" */

const RETRY_MS = 1000;

/** Fires "change". */
export class Seat extends EventTarget {
  #askedAt = { race: -Infinity, run: -Infinity };
  #feed;

  /**
   * @param {RaceFeed} feed
   * @param {Race & Own} own
   */
  constructor(feed, own) {
    super();
    this.#feed = feed;
    this.own = own;
    // Another tab may have joined, left or played.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  get row() {
    return this.#feed.race.standings.find(({ id }) => id === this.own.me?.id);
  }

  /** The standings say that this racer has gone, which only the server can explain. */
  get isStale() {
    return Boolean(this.own.me) && !this.own.me?.removed && !this.row;
  }

  /** Reading the run deals its first boards. It is lighter than the race, and a whole room asks. */
  async deal() {
    if (!this.#isDue("run")) return;
    const { own } = this;
    try {
      const run = await get(`runs/${own.run?.id}/`);
      if (this.own === own) this.own = { ...own, run };
      this.dispatchEvent(new Event("change"));
    } catch {
      this.refresh();
    }
  }

  async refresh() {
    if (!this.#isDue("race")) return;
    const answer = await get(`races/${this.own.code}/`).catch(() => null);
    if (answer) this.#accept(answer);
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async send(action, body) {
    try {
      const answer = await post(`races/${this.own.code}/${action}/`, body);
      // A rematch answers with the new race.
      if (answer.code === this.own.code) this.#accept(answer);
      return answer;
    } catch (error) {
      // It may have worked all the same.
      this.refresh();
      throw error;
    }
  }

  /** @param {"race" | "run"} what The page may want it many times a second. */
  #isDue(what) {
    if (performance.now() - this.#askedAt[what] < RETRY_MS) return false;
    this.#askedAt[what] = performance.now();
    return true;
  }

  /** @param {Race & Own} answer */
  #accept(answer) {
    if (answer.version >= this.own.version) this.own = answer;
    this.#feed.accept(answer);
    this.dispatchEvent(new Event("change"));
  }
}
