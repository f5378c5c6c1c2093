// @ts-check
// A run in play: the clock, and one board after another. Each kind of run adds its own figures.
import { byId, shieldFromDoubleTap, write } from "../dom.js";
import { Game } from "../play/game.js";
import { formatClock } from "../time.js";
import { gettext } from "../wording.js";
import { RunBoard } from "./run-board.js";
import { RunSync } from "./run-sync.js";

/** @import { Question } from "../play/parts.js" */
/** @import { Run } from "./standing.js" */
/**
 * @typedef {object} Kind
 * @property {boolean} isEndless
 * @property {number} lengthMs The time that fills the meter.
 * @property {(sync: RunSync) => string} draw Draws its figures, and returns the line under the board.
 * @property {string} signInAgain
 * @property {Question} [beforeGivingUp]
 * @property {() => void} onEnded Called once, a moment after the server has ended the run.
 */

// Long enough to see the last press turn its tokens.
const LINGER_MS = 220;
const LAST_LOOK_MS = 900;
const HURRY_SECONDS = 30;
const TIME_CALLS = new Map([
  [120, gettext("Two minutes left.")],
  [60, gettext("One minute left.")],
  [30, gettext("Thirty seconds left.")],
  [10, gettext("Ten seconds left.")],
]);

export class RunPlay {
  /** @type {{game: Game, board: RunBoard, hasEnded?: boolean} | null} */
  #shown = null;
  #lingersUntil = 0;
  #isLeaving = false;
  #root;
  #kind;

  /**
   * @param {HTMLElement} root Holds runs/board.html and, if the run is timed, runs/clock.html.
   * @param {Run} run
   * @param {Kind} kind
   */
  constructor(root, run, kind) {
    this.#root = root;
    this.#kind = kind;
    this.sync = new RunSync(run, kind.isEndless);
    this.sync.addEventListener("change", () => {
      this.#shown?.game.draw();
      this.#draw();
    });
    root.hidden = false;
    shieldFromDoubleTap(root);
    setInterval(() => this.#draw(), 100);
    this.#draw();
  }

  #draw() {
    const { isOver, current } = this.sync.standing;
    const isTimeUp = !this.sync.msLeft;
    this.#noteEnding();
    const isDue = current && !isTimeUp && performance.now() >= this.#lingersUntil;
    if (isDue && current.number !== this.#shown?.board.number) this.#mount(current.number);
    const news = this.#kind.draw(this.sync);
    if (byId("clock") && (!isOver || isTimeUp)) this.#drawClock();
    const trouble = this.#trouble();
    byId("note").classList.toggle("trouble", Boolean(trouble));
    write("note", trouble ?? (isTimeUp ? gettext("Time is up.") : news));
    if (this.sync.run.ended_at && !this.#isLeaving) {
      this.#isLeaving = true;
      setTimeout(this.#kind.onEnded, LAST_LOOK_MS);
    }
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
    const question = this.#kind.beforeGivingUp;
    const giveUp = async () => {
      if (!question || (game.canPress && (await game.parts.ask(question)))) board.giveUp();
    };
    const terms = { stake: null, help: false };
    /** @type {Game} */
    const game = new Game(this.#root, board.saved, terms, { sync: board, giveUp });
    this.#shown = { game, board };
    this.#root.dataset.board = String(number);
    delete this.#root.dataset.last;
    game.board.focus();
  }

  #trouble() {
    const { error } = this.sync;
    if (!error || error.status === 409) return null;
    if (error.isTemporary && !this.sync.msLeft)
      return gettext("Time is up. The result needs a connection.");
    if (error.isTemporary) return gettext("No connection. Presses count if they arrive in time.");
    return error.status === 404 ? this.#kind.signInAgain : error.message;
  }

  #drawClock() {
    const seconds = Math.ceil(this.sync.msLeft / 1000);
    write("clock", formatClock(seconds * 1000));
    write("time-call", TIME_CALLS.get(seconds) ?? byId("time-call").textContent ?? "");
    byId("meter").style.setProperty("--left", String((seconds * 1000) / this.#kind.lengthMs));
    this.#root.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }
}
