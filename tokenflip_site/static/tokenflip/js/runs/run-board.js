// @ts-check
// One board of a run, in the form in which a Game follows an attempt.

/** @import { RunSync } from "./run-sync.js" */

export class RunBoard extends EventTarget {
  // The run keeps the clock, and says when a board is over.
  elapsedMs = 0;

  /**
   * @param {RunSync} sync
   * @param {number} number
   */
  constructor(sync, number) {
    super();
    this.sync = sync;
    this.number = number;
  }

  get saved() {
    return this.sync.run.attempts[this.number - 1];
  }

  get presses() {
    return this.sync.playOf(this.saved).presses;
  }

  get outcome() {
    return this.sync.outcomeOf(this.saved);
  }

  get hasEnded() {
    return Boolean(this.outcome) || !this.sync.msLeft;
  }

  get isSaved() {
    return this.presses.length === this.saved.presses.length;
  }

  start() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number[]} cells */
  add(cells) {
    this.sync.play(this.saved, cells);
  }

  giveUp() {
    this.sync.play(this.saved, [], true);
  }
}
