// Keeps one attempt in step with the server and with other tabs.
//
// Presses are only ever appended, so two lists agree when one starts with the other.
// When they do not, the server's stands.
import { get, post } from "../api.js";
import { claimOutbox, outboxKey, readOutbox, writeOutbox } from "../outbox.js";
import { PREFIX } from "../storage.js";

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

  constructor(attempt) {
    super();
    this.saved = attempt;
    this.presses = attempt.presses;
    this.startedAt = Date.now() - attempt.elapsed_ms;
    claimOutbox(attempt.id);
  }

  start() {
    this.presses = readOutbox(this.saved.id) ?? this.presses;
    this.accept(this.saved);
    this.flush();
    addEventListener("online", () => this.flush());
    addEventListener("pageshow", (event) => event.persisted && this.refresh());
    addEventListener("storage", (event) => event.key === PREFIX + outboxKey(this.saved.id) && this.#followOtherTab());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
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
    return this.hasEnded ? this.saved.elapsed_ms : Date.now() - this.startedAt;
  }

  add(cells) {
    this.presses = [...this.presses, ...cells];
    writeOutbox(this.saved.id, this.presses);
    this.#changed();
    this.flush();
  }

  /** Send what is unsaved. Resolves when that has worked or failed; a failure is tried again. */
  flush() {
    this.#sending ??= this.#sendAll().finally(() => (this.#sending = null));
    return this.#sending;
  }

  async refresh() {
    if (this.hasEnded) return;
    await get(this.path).then((attempt) => this.accept(attempt), () => {});
    await this.flush();
  }

  /** Take in the server's view of the attempt. */
  accept(attempt) {
    const isStale = attempt.presses.length < this.saved.presses.length || (this.hasEnded && attempt.state === "playing");
    if (isStale) return;
    this.saved = attempt;
    if (this.hasEnded || !startsWith(this.presses, attempt.presses)) {
      if (!startsWith(attempt.presses, this.presses)) this.dispatchEvent(new Event("overruled"));
      this.presses = attempt.presses;
    }
    const waiting = readOutbox(attempt.id);
    const isAhead = waiting?.length > attempt.presses.length && startsWith(waiting, attempt.presses);
    if (waiting && (this.hasEnded || !isAhead)) writeOutbox(attempt.id, null);
    this.#changed();
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      while (!this.isSaved) this.accept(await this.#sendUnsaved());
      this.error = null;
      this.#retryMs = FIRST_RETRY_MS;
    } catch (error) {
      this.error = error;
      if (error.isTemporary) this.#retry = setTimeout(() => this.flush(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    }
    this.#changed();
  }

  async #sendUnsaved() {
    const offset = this.saved.presses.length;
    try {
      return await post(`${this.path}presses/`, { offset, cells: this.presses.slice(offset) });
    } catch (error) {
      if (error.status !== 409) throw error;
      // A gap means the server has gone back, as after a restore: start again from its list.
      if (error.code === "gap") this.saved = { ...this.saved, presses: [] };
      return get(this.path);
    }
  }

  #followOtherTab() {
    const theirs = readOutbox(this.saved.id);
    if (!theirs) return this.refresh();
    if (this.hasEnded || !startsWith(theirs, this.presses)) return;
    this.presses = theirs;
    this.#changed();
    this.flush();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
