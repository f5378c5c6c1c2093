// @ts-check
// This browser's own part in a race, which the feed that everyone shares cannot carry.
import { get, post } from "../api.js";

/** @import { Own } from "./facts.js" */
/** @import { Race, RaceFeed } from "./feed.js" */

const RETRY_MS = 1000;

/** Fires "change". */
export class Seat extends EventTarget {
  #asked = new Set();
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

  /** The standings are ahead: this racer has gone, come back, or ended a board with a score to beat. */
  get isStale() {
    const { own, row } = this;
    if (!own.me) return false;
    if (own.me.removed || !row) return own.me.removed === Boolean(row);
    return Boolean(own.score_to_beat) && row.lane.length > own.me.moves.length;
  }

  /** Reading the run deals its first boards. It is lighter than the race, and a whole room asks. */
  deal() {
    const { own } = this;
    this.#ask(`runs/${own.run?.id}/`, (run) => {
      if (!run) return this.refresh();
      if (this.own === own) this.own = { ...own, run };
      this.dispatchEvent(new Event("change"));
    });
  }

  refresh() {
    this.#ask(`races/${this.own.code}/`, (race) => race && this.#accept(race));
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

  /**
   * The page may want an answer many times a second, but asks again only after the last one.
   * @param {string} path
   * @param {(answer: any) => void} take Gets null if there was none.
   */
  async #ask(path, take) {
    if (this.#asked.has(path)) return;
    this.#asked.add(path);
    const answer = await get(path).catch(() => null);
    setTimeout(() => this.#asked.delete(path), RETRY_MS);
    take(answer);
  }

  /** @param {Race & Own} answer */
  #accept(answer) {
    if (answer.version >= this.own.version) this.own = answer;
    this.#feed.accept(answer);
    this.dispatchEvent(new Event("change"));
  }
}
