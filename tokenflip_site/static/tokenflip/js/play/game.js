// An attempt in play: the board, its figures and its controls.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { load, save, watch } from "../storage.js";
import { formatClock, serverNow } from "../time.js";
import { AttemptSync } from "./attempt-sync.js";
import { celebrate } from "./celebration.js";
import { giveFeedback } from "./feedback.js";
import { Help } from "./help.js";
import { Parts } from "./parts.js";
import { Pencil } from "./pencil.js";
import { MAX_PRESSES, replay } from "./scoring.js";
import { unsavedSolve, warningFor } from "./warnings.js";
import { gettext, ngettext } from "../wording.js";

const SIGN_IN = gettext("Sign in again to save this game.");
const MOVED_ON = gettext("This game moved on in another tab or on another device. The board now shows what was saved.");

/** Fires "change" on every drawing, and "ended" once the server has ended the attempt. */
export class Game extends EventTarget {
  /** @type {any} Loaded with the first hint, which needs the network anyway. */
  hints = null;
  /** A lesson may put a hint in the terms that it has taught. @type {(hint: any) => any} */
  rewordHint = (hint) => hint;
  #finished = false;
  #isInRun;
  #isOffering = false;
  #mounted = new AbortController();

  /**
   * @param {HTMLElement} root Holds play/game.html. After `dispose`, another game can take it.
   * @param {any} attempt As the API describes it.
   * @param {import("./warnings.js").Terms} [terms]
   * @param {{sync?: any, giveUp?: () => void}} [run] A run saves its boards itself, in order.
   */
  constructor(root, attempt, terms = { stake: null, help: true }, run = {}) {
    super();
    const { signal } = this.#mounted;
    const parts = (this.parts = new Parts(root, signal));
    this.terms = terms;
    this.#isInRun = Boolean(run.giveUp);
    this.start = new Position(attempt);
    this.sync = run.sync ?? new AttemptSync(attempt, signal);
    this.board = new BoardView(parts.get("board"));
    this.help = new Help(this, run.giveUp);
    this.pencil = new Pencil(this);
    this.wasPlaying = !this.sync.hasEnded;

    this.sync.addEventListener("change", () => this.draw());
    this.sync.addEventListener("overruled", () => parts.problem(MOVED_ON));
    addEventListener("overruled", () => this.#tellOfOverruled(), { signal });
    parts.get("hint").hidden = !terms.help;
    parts.onClick("hint", () => this.#askHint());
    parts.onClick("undo", () => this.undo(1));
    parts.onClick("restart", async () => (await this.confirm("restart")) && this.undo(Infinity));
    for (const key of ["confirm-taps", "hide-clock"]) watch(key, () => this.draw(), signal);
    const timer = setInterval(() => this.#drawTime(), 250);
    signal.addEventListener("abort", () => clearInterval(timer));

    root.dataset.phase = this.wasPlaying ? "playing" : "ended";
    parts.get("par").textContent = attempt.par;
    parts.get("board").classList.remove("won");
    parts.problem(null);
    this.sync.start();
    this.#tellOfOverruled();
  }

  /** Stop the clock and every listener. Presses that are not yet saved are still sent. */
  dispose() {
    this.board.dispose();
    this.#mounted.abort();
  }

  get position() {
    return this.start.press(...this.sync.presses);
  }

  get score() {
    return replay(this.sync.presses).score;
  }

  get canPress() {
    const { hasEnded, presses } = this.sync;
    return !this.#mounted.signal.aborted && !hasEnded && !this.position.isSolved && presses.length < MAX_PRESSES;
  }

  /** What a hint has lit on the board. */
  get hintMarks() {
    return this.hints?.card.marks ?? {};
  }

  /** Whether to go ahead. The player is asked first if there is anything to lose. */
  async confirm(action) {
    const warning = warningFor(action, this.terms, { assisted: this.sync.saved.assisted, now: serverNow() });
    return !warning || this.parts.ask(warning);
  }

  press(cells) {
    if (!this.canPress || !cells.length) return;
    // Like the server, take nothing after the winning press.
    let { position } = this;
    const winning = cells.findIndex((cell) => (position = position.press(cell)).isSolved);
    const room = Math.min(winning + 1 || Infinity, MAX_PRESSES - this.sync.presses.length);
    this.parts.problem(null);
    this.pencil.isPreviewing = false;
    this.sync.add(cells.slice(0, room));
    const { isSolved, blackCount } = this.position;
    this.parts.announce(
      isSolved
        ? ngettext("Solved in %(count)s move.", "Solved in %(count)s moves.", this.score)
        // Translators: black is how many tokens are black.
        : ngettext("%(count)s move, %(black)s black.", "%(count)s moves, %(black)s black.", this.score, { black: blackCount }),
    );
    this.parts.get("board").classList.toggle("won", isSolved);
    const { par, assisted } = this.sync.saved;
    const win = this.score === par && !assisted ? "par" : "solved";
    // In a run the next board is already on its way, and nothing may cover it.
    if (isSolved && !this.#isInRun) celebrate(this.board.element, win);
    giveFeedback(isSolved ? win : "press");
  }

  undo(count) {
    this.press(replay(this.sync.presses).standing.reverse().slice(0, count));
  }

  draw() {
    if (this.#finished || this.#mounted.signal.aborted) return;
    const { canPress, parts, pencil, sync } = this;
    pencil.isPreviewing &&= canPress;
    this.hints?.keepUp();
    this.#drawBoard();
    pencil.draw();
    parts.get("moves").textContent = this.score;
    parts.get("assisted").hidden = !sync.saved.assisted;
    for (const name of ["undo", "restart"]) parts.enable(name, canPress && replay(sync.presses).standing.length > 0);
    parts.get("clock").style.visibility = load("hide-clock") && !sync.hasEnded ? "hidden" : "";
    this.#drawTime();
    this.#drawSaveStatus();
    this.#finished = sync.hasEnded;
    this.dispatchEvent(new Event("change"));
    if (!sync.hasEnded) return;
    pencil.forget();
    // Later, so that whoever mounts an attempt that has already ended still hears it.
    queueMicrotask(() => this.#mounted.signal.aborted || this.dispatchEvent(new Event("ended")));
  }

  async #askHint() {
    const { Hints } = (await import("./hints.js").catch(() => null)) ?? {};
    // A browser does not try a failed import again.
    if (!Hints) return this.parts.problem(this.parts.get("hint").dataset.unavailable);
    if (this.canPress) (this.hints ??= new Hints(this)).ask();
  }

  async #tellOfOverruled() {
    const key = `overruled:${this.sync.saved.id}`;
    const lost = load(key);
    if (!lost || this.#isOffering) return;
    this.parts.problem(MOVED_ON);
    if (!this.start.press(...lost).isSolved) return save(key, null);
    this.#isOffering = true;
    this.parts.get("board").classList.remove("won");
    const { offerLostSolve } = await import("./lost-solve.js");
    if (await offerLostSolve(this, lost)) save(key, null);
    this.#isOffering = false;
  }

  #drawBoard() {
    const { board, pencil, position } = this;
    const { band = [], clue = [], ruledOut = [], suggested = [] } = this.hintMarks;
    const marked = pencil.cells("press");
    board.onPress = this.canPress ? (cell) => (pencil.isOn ? pencil.mark([cell]) : this.press([cell])) : null;
    board.onMark = (cell) => pencil.mark([cell]);
    board.confirmTaps = Boolean(load("confirm-taps")) && !pencil.isOn;
    board.label = pencil.isPreviewing ? gettext("Preview of your marks") : gettext("Board");
    board.show(pencil.isPreviewing ? position.press(...marked) : position, this.sync.presses.at(-1));
    pencil.drawMarks();
    board.mark("ruled-out", [...pencil.cells("not"), ...ruledOut.filter((cell) => !marked.includes(cell))]);
    board.mark("band", band, gettext("look here"));
    board.mark("clue", clue);
    board.mark("suggested", suggested, gettext("hint"));
  }

  #drawTime() {
    this.parts.get("time").textContent = formatClock(this.sync.elapsedMs);
  }

  #drawSaveStatus() {
    const { isSaved, error } = this.sync;
    const status = this.parts.get("save-status");
    const trouble = isSaved ? null : error;
    let text = isSaved ? gettext("Saved") : gettext("Not saved yet");
    if (trouble?.isTemporary && this.position.isSolved) text = unsavedSolve(this.terms, serverNow());
    else if (trouble?.isTemporary) text = gettext("Not saved yet. Your presses are kept here, and a result counts when it arrives.");
    else if (trouble) text = gettext("Not saved yet. %(reason)s", { reason: trouble.status === 404 ? SIGN_IN : trouble.message });
    if (Boolean(trouble) !== status.classList.contains("unsaved")) this.parts.announce(text);
    status.classList.toggle("unsaved", Boolean(trouble));
    this.parts.get("dock").classList.toggle("unsaved", Boolean(trouble));
    status.textContent = text;
  }
}
