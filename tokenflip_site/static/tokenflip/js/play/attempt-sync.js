// Keeps one attempt in step with the server and with other tabs.
//
// Presses are only ever appended, so two lists agree when one starts with the other.
// When they do not, the server's stands.
import { get } from "../api.js";
import { noteSaved, readKept } from "../offline/kept.js";
import { claimOutbox, noteOverruled, outboxKey, readOutbox, releaseOutbox, sendPresses, writeOutbox } from "../outbox.js";
import { load, save, watch } from "../storage.js";

const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 4000;

const startsWith = (list, start) => start.every((cell, index) => list[index] === cell);

/** Fires "change", and "overruled" when presses made here had to be dropped. */
export class AttemptSync extends EventTarget {
  /** Why the last send failed, until one succeeds. */
  error = null;
  #sending = null;
  #retry = null;
  #retryMs = FIRST_RETRY_MS;
  #signal;
  // By `performance.now()`, which the device's own clock cannot move.
  #began;

  /** Once `signal` aborts this does nothing more, and the page's outbox sends what is left. */
  constructor(attempt, signal) {
    super();
    this.#signal = signal;
    this.saved = attempt;
    this.presses = readOutbox(attempt.id) ?? attempt.presses;
    this.#began = performance.now() - attempt.elapsed_ms;
    claimOutbox(attempt.id);
  }

  start() {
    const signal = this.#signal;
    this.accept(this.saved);
    this.flush();
    addEventListener("online", () => this.refresh(), { signal });
    watch(outboxKey(this.saved.id), () => this.#followOtherTab() ? this.flush() : this.refresh(), signal);
    watch("changed", () => load("changed")?.id === this.saved.id && this.refresh(), signal);
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#retry);
      releaseOutbox(this.saved.id);
    });
  }

  get path() {
    return `attempts/${this.saved.id}/`;
  }

  get isSaved() {
    return this.presses.length === this.saved.presses.length;
  }

  get hasEnded() {
    return this.saved.state !== "playing";
  }

  get elapsedMs() {
    return this.hasEnded ? this.saved.elapsed_ms : Math.round(performance.now() - this.#began);
  }

  /** By the device's clock as it is set now. */
  get startedAt() {
    return Date.now() - this.elapsedMs;
  }

  add(cells) {
    if (this.#signal.aborted) return;
    // A tab that was asleep may have missed another's presses, and must not write over them.
    if (this.#followOtherTab()) this.#fire("overruled");
    else {
      this.presses = [...this.presses, ...cells];
      writeOutbox(this.saved.id, this.presses);
      this.#fire("change");
    }
    this.flush();
  }

  /** Send what is unsaved. Resolves when that has worked or failed; a failure is tried again. */
  flush() {
    this.#sending ??= this.#sendAll().finally(() => (this.#sending = null));
    return this.#sending;
  }

  fetch() {
    return get(this.path);
  }

  /** Catch up with the server. Resolves to whether it answered. */
  async refresh() {
    if (this.hasEnded || this.#signal.aborted) return true;
    const attempt = readKept(this.saved.id)?.isUnknown ? null : await this.fetch().catch(() => null);
    if (attempt) this.accept(attempt);
    await this.flush();
    return Boolean(attempt);
  }

  noteAssisted() {
    this.saved = { ...this.saved, assisted: true };
    this.#tellOtherTabs();
    this.#fire("change");
  }

  /** Take in the server's view of the attempt. */
  accept(attempt) {
    const isStale = attempt.presses.length < this.saved.presses.length || (this.hasEnded && attempt.state === "playing");
    if (isStale || this.#signal.aborted) return;
    // `start` passes what the game was mounted with, which is no news from the server.
    const isFirstLook = attempt === this.saved;
    // An answer that set out before a hint was given can arrive after it.
    this.saved = { ...attempt, assisted: attempt.assisted || this.saved.assisted };
    if (!isFirstLook) noteSaved(this.saved);
    if (!isFirstLook && (this.hasEnded || this.saved.assisted)) this.#tellOtherTabs();
    // That clock may have stopped while the device slept.
    this.#began = Math.min(this.#began, performance.now() - attempt.elapsed_ms);
    if (this.hasEnded || !startsWith(this.presses, attempt.presses)) {
      const mine = this.presses;
      this.presses = attempt.presses;
      if (!startsWith(attempt.presses, mine)) this.#overrule(mine);
    }
    const waiting = readOutbox(attempt.id);
    const isAhead = waiting?.length > attempt.presses.length && startsWith(waiting, attempt.presses);
    if (waiting && (this.hasEnded || !isAhead)) writeOutbox(attempt.id, null);
    this.#fire("change");
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      while (!this.isSaved && !this.#signal.aborted) this.accept(await this.#sendUnsaved());
      this.error = null;
      this.#retryMs = FIRST_RETRY_MS;
    } catch (error) {
      this.error = error;
      if (error.isTemporary && !this.#signal.aborted) this.#retry = setTimeout(() => this.flush(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    }
    this.#fire("change");
  }

  async #sendUnsaved() {
    const offset = this.saved.presses.length;
    try {
      return await sendPresses(this.saved.id, offset, this.presses.slice(offset));
    } catch (error) {
      if (error.status !== 409) throw error;
      // A gap means the server has gone back, as after a restore: start again from its list.
      if (error.code === "gap") this.saved = { ...this.saved, presses: [] };
      return this.fetch();
    }
  }

  /** Take up unsaved presses that another tab has made. Says whether there were any. */
  #followOtherTab() {
    const theirs = readOutbox(this.saved.id);
    if (!theirs || this.hasEnded || startsWith(this.presses, theirs) || !startsWith(theirs, this.saved.presses)) return false;
    const mine = this.presses;
    this.presses = theirs;
    if (!startsWith(theirs, mine)) this.#overrule(mine);
    this.#fire("change");
    return true;
  }

  #overrule(presses) {
    this.#fire("overruled");
    noteOverruled(this.saved.id, presses);
  }

  #tellOtherTabs() {
    save("changed", { id: this.saved.id, state: this.saved.state });
  }

  #fire(type) {
    if (!this.#signal.aborted) this.dispatchEvent(new Event(type));
  }
}
