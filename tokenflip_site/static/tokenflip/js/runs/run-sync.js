// @ts-check
// Keeps a run in step with the server and with other tabs.
//
// Play goes on from board to board without waiting. The server takes the boards in order, so only
// the one that it has in play is sent: always whole, which is harmless to repeat or to overtake.
import { get, post } from "../api.js";
import { keysStartingWith, load, save, update, watch } from "../storage.js";
import { lateSolves } from "./late.js";
import { merged, outcomeOf, playOf, standingOf } from "./standing.js";

/** @import { ApiError } from "../api.js" */
/** @import { Play, Run, RunAttempt } from "./standing.js" */

// A request may hang for ten seconds before it fails, which is too long with a clock running.
const RESEND_MS = 1500;
// The server counts a press for two seconds after the end.
const GRACE_MS = 2100;
const TICK_MS = 100;
// The server times a board by when its ending arrives. After a longer wait, that time is wrong.
const HELD_MS = 3000;

/** Fires "change". */
export class RunSync extends EventTarget {
  /** @type {ApiError | null} Why the last request failed, until one succeeds. */
  error = null;
  // By `performance.now()`, which the device's own clock cannot move.
  #deadline = Infinity;
  #sent = { request: "", at: 0 };
  #key;
  #isEndless;

  /**
   * @param {Run} run
   * @param {boolean} [isEndless] Its boards are made as it goes, each time that it is read.
   */
  constructor(run, isEndless = true) {
    super();
    this.#isEndless = isEndless;
    this.run = run;
    this.#key = `run:${run.id}`;
    // A challenge may have presses waiting while its player tries a Rush.
    for (const key of keysStartingWith("run:"))
      if (key !== this.#key && !(Date.parse(load(key)?.until) > Date.parse(run.now)))
        save(key, null);
    this.#setClock(run);
    watch(this.#key, () => {
      this.dispatchEvent(new Event("change"));
      this.refresh();
    });
    addEventListener("online", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    setInterval(() => this.#send(), TICK_MS);
    if (isEndless) this.refresh();
  }

  get msLeft() {
    return Math.max(0, this.#deadline - performance.now());
  }

  get standing() {
    return standingOf(this.run, load(this.#key) ?? {});
  }

  /** @param {RunAttempt} attempt */
  playOf(attempt) {
    return playOf(attempt, load(this.#key)?.[attempt.id]);
  }

  /** @param {RunAttempt} attempt */
  outcomeOf(attempt) {
    return outcomeOf(this.run, attempt, this.playOf(attempt));
  }

  /**
   * Like the server, take nothing after the press that ends the board.
   * @param {RunAttempt} attempt
   * @param {number[]} cells
   * @param {boolean} [givesUp]
   */
  play(attempt, cells, givesUp = false) {
    if (!this.msLeft || this.standing.current?.id !== attempt.id) return;
    const presses = [...this.playOf(attempt).presses];
    for (const cell of cells) if (!outcomeOf(this.run, attempt, { presses })) presses.push(cell);
    /** @type {Play} */
    const play = { presses, gaveUp: givesUp };
    const outcome = outcomeOf(this.run, attempt, play);
    if (outcome) play.endedAt = Date.now();
    if (outcome === "cleared") play.solvedNumber = attempt.number;
    this.#keep(attempt, play);
    this.#send();
    this.dispatchEvent(new Event("change"));
  }

  /** Reading the run also has the server make more boards ready. */
  refresh() {
    this.#ask(get(`runs/${this.run.id}/`), (run) => this.#accept(run));
  }

  /**
   * @param {RunAttempt} attempt
   * @param {Play} play
   */
  #keep({ id }, play) {
    update(this.#key, (plays) => ({ ...plays, [id]: play, until: this.run.ends_at }));
  }

  /**
   * A held ending spoils this board's time, and the next one's, which the server starts from it.
   * @param {RunAttempt} attempt
   */
  #isUntimed(attempt) {
    const play = this.playOf(attempt);
    const isHeld = Date.now() - (play.endedAt ?? Infinity) > HELD_MS;
    if (isHeld && !play.wasHeld) this.#keep(attempt, { ...play, wasHeld: true });
    const before = this.run.attempts[attempt.number - 2];
    return isHeld || Boolean(load(this.#key)?.[before?.id]?.wasHeld);
  }

  #send() {
    if (this.run.ended_at) return;
    const attempt = this.run.attempts.find(({ state }) => state === "playing");
    const isLate = performance.now() > this.#deadline + GRACE_MS;
    if (!attempt || isLate) return this.#once("run", () => this.refresh());
    const { presses, gaveUp } = this.playOf(attempt);
    const path = `attempts/${attempt.id}/`;
    const query = this.#isUntimed(attempt) ? "?untimed=1" : "";
    if (presses.length > attempt.presses.length) {
      const body = { offset: 0, cells: presses };
      this.#once(path + presses, () => this.#tell(attempt, post(`${path}presses/${query}`, body)));
    } else if (gaveUp) this.#once(path, () => this.#tell(attempt, post(`${path}give-up/${query}`)));
  }

  /**
   * @param {string} request Names it, so that the same one waits a while before it is repeated.
   * @param {() => void} send
   */
  #once(request, send) {
    if (request === this.#sent.request && performance.now() - this.#sent.at < RESEND_MS) return;
    this.#sent = { request, at: performance.now() };
    send();
  }

  /**
   * @param {RunAttempt} attempt
   * @param {Promise<any>} request
   */
  async #tell(attempt, request) {
    const error = await this.#ask(request, ({ run, ...saved }) => {
      this.#accept(run ?? { attempts: [{ ...attempt, ...saved }] });
      if (this.#isEndless && run && !run.ended_at) this.refresh();
    });
    // Another device has played, or time is up.
    if (error?.status === 409) this.refresh();
  }

  /**
   * @param {Promise<any>} request
   * @param {(answer: any) => void} take
   */
  async #ask(request, take) {
    const answer = await request.catch((error) => {
      this.error = error;
    });
    if (answer) {
      this.error = null;
      take(answer);
    }
    this.dispatchEvent(new Event("change"));
    return this.error;
  }

  /** @param {Partial<Run> & {attempts: RunAttempt[]}} answer */
  #accept(answer) {
    this.run = merged(this.run, answer);
    this.#setClock(answer);
    // Solves that came too late are kept, so that the result can say so.
    const ended = this.run.attempts.filter(({ outcome }) => outcome && outcome !== "unfinished");
    if (this.run.ended_at && !lateSolves(this.run.id, ended.length)) save(this.#key, null);
    this.#send();
  }

  /**
   * An answer took time to arrive, so the earliest deadline that any has given is the truest.
   * @param {Partial<Run>} answer
   */
  #setClock({ now, ends_at }) {
    if (!now || !ends_at) return;
    const deadline = performance.now() + Date.parse(ends_at) - Date.parse(now);
    this.#deadline = Math.min(this.#deadline, deadline);
  }
}
