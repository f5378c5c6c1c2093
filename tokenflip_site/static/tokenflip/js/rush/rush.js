// @ts-check
// A Rush in play: the clock, the count, the misses and one board after another.
import { shieldFromDoubleTap } from "../play/elements.js";
import { Game } from "../play/game.js";
import { RunBoard } from "../runs/run-board.js";
import { RunSync } from "../runs/run-sync.js";
import { formatClock } from "../time.js";

/** @import { Run } from "../runs/standing.js" */

const LENGTH_MS = 180_000;
// Long enough to see the last press turn its tokens.
const LINGER_MS = 220;
const LAST_LOOK_MS = 900;
const HURRY_SECONDS = 30;
const TIME_CALLS = new Map([
  [120, "Two minutes left."],
  [60, "One minute left."],
  [30, "Thirty seconds left."],
  [10, "Ten seconds left."],
]);

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string, text: string) => void} A live region speaks again whenever it is set. */
const write = (id, text) => {
  if (element(id).textContent !== text) element(id).textContent = text;
};

export class Rush {
  /** @type {{game: Game, board: RunBoard, hasEnded?: boolean} | null} */
  #shown = null;
  #lingersUntil = 0;
  #isLeaving = false;
  #root = element("rush");

  /** @param {Run} run */
  constructor(run) {
    this.sync = new RunSync(run);
    this.sync.addEventListener("change", () => {
      this.#shown?.game.draw();
      this.#draw();
    });
    // The shield stops a finger. A key or a screen reader clicks without one.
    const hold = (/** @type {Event} */ event) =>
      this.#root.classList.contains("shielded") && event.stopPropagation();
    this.#root.addEventListener("click", hold, { capture: true });
    this.#root.hidden = false;
    shieldFromDoubleTap(this.#root);
    setInterval(() => this.#draw(), 100);
    this.#draw();
  }

  #draw() {
    const { cleared, misses, isOver, current } = this.sync.standing;
    const isTimeUp = !this.sync.msLeft;
    this.#noteEnding();
    const isDue = current && !isTimeUp && performance.now() >= this.#lingersUntil;
    if (isDue && current.number !== this.#shown?.board.number) this.#mount(current.number);
    write("cleared", String(cleared));
    element("misses").setAttribute("aria-label", `${misses} of 3`);
    for (const [index, mark] of [...element("misses").children].entries())
      mark.classList.toggle("spent", index < misses);
    if (!isOver || isTimeUp) this.#drawClock();
    const trouble = this.#trouble();
    element("note").classList.toggle("trouble", Boolean(trouble));
    if (trouble) write("note", trouble);
    else if (isTimeUp) write("note", "Time is up.");
    else if (isOver)
      write("note", misses === 3 ? "That was the third miss." : "This Rush is over.");
    else write("note", current ? this.#news(current.number) : "Waiting for the next board…");
    if (this.sync.run.ended_at) this.#leave();
  }

  #noteEnding() {
    const shown = this.#shown;
    if (!shown || shown.hasEnded || !shown.board.hasEnded) return;
    shown.hasEnded = true;
    shown.game.draw();
    shieldFromDoubleTap(this.#root);
    this.#lingersUntil = performance.now() + LINGER_MS;
    setTimeout(() => this.#draw(), LINGER_MS + 1);
    this.#root.dataset.last = shown.board.outcome ?? "";
  }

  /** @param {number} number */
  #mount(number) {
    // After a wait for the network, the shield from the last press has gone.
    if (!this.#root.classList.contains("shielded")) shieldFromDoubleTap(this.#root);
    this.#shown?.game.dispose();
    const board = new RunBoard(this.sync, number);
    const run = { sync: board, giveUp: () => board.giveUp() };
    const game = new Game(this.#root, board.saved, { stake: null, help: false }, run);
    this.#shown = { game, board };
    this.#root.dataset.board = String(number);
    delete this.#root.dataset.last;
    game.board.focus();
  }

  /** @param {number} number The board in play. */
  #news(number) {
    const { attempts } = this.sync.run;
    const { par } = attempts[number - 1];
    if (number === 1) return `Board 1: par ${par}.`;
    return this.sync.outcomeOf(attempts[number - 2]) === "cleared"
      ? `Cleared! Board ${number}: par ${par}.`
      : `Missed. Board ${number}: par ${par}.`;
  }

  #trouble() {
    const { error } = this.sync;
    if (!error || error.status === 409) return null;
    if (error.isTemporary) return "No connection. Presses count if they arrive in time.";
    return error.status === 404 ? "Sign in again to go on with this Rush." : error.message;
  }

  #drawClock() {
    const seconds = Math.ceil(this.sync.msLeft / 1000);
    write("clock", formatClock(seconds * 1000));
    write("time-call", TIME_CALLS.get(seconds) ?? element("time-call").textContent ?? "");
    element("meter").style.setProperty("--left", String((seconds * 1000) / LENGTH_MS));
    this.#root.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }

  #leave() {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    setTimeout(() => location.reload(), LAST_LOOK_MS);
    // Back can bring this page out of the browser's cache.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }
}
