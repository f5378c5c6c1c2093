// An attempt in play: the board, its figures and its controls.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { load, save } from "../storage.js";
import { formatClock } from "../time.js";
import { AttemptSync } from "./attempt-sync.js";
import { announce, element, setPhase, showProblem } from "./elements.js";
import { offerHelp } from "./help.js";
import { Pencil } from "./pencil.js";
import { showResult } from "./result.js";
import { MAX_PRESSES, replay } from "./scoring.js";

export class Game {
  #finished = false;
  #drawnPresses = null;

  constructor(attempt, setup) {
    this.start = new Position(attempt);
    this.sync = new AttemptSync(attempt);
    this.board = new BoardView(element("board"));
    this.pencil = new Pencil(attempt.id, this.board, () => this.#draw());
    this.resultUrl = setup.result_url ?? `/${this.sync.path}result/`;
    this.wasPlaying = !this.sync.hasEnded;

    this.sync.addEventListener("change", () => this.#draw());
    this.sync.addEventListener("overruled", () =>
      showProblem("This attempt moved on in another tab or on another device. The board now shows what was saved."),
    );
    element("undo").addEventListener("click", () => this.#undo(1));
    element("restart").addEventListener("click", () => this.#undo(Infinity));
    this.#offerConfirmedTaps();
    offerHelp(this, setup.rank_at_stake);
    setPhase(this.wasPlaying ? "playing" : "ended");
    this.sync.start();
    setInterval(() => this.#drawTime(), 250);
  }

  get position() {
    return this.start.press(...this.sync.presses);
  }

  get canPress() {
    return !this.sync.hasEnded && !this.position.isSolved && this.sync.presses.length < MAX_PRESSES;
  }

  #offerConfirmedTaps() {
    const box = element("confirm-taps");
    box.checked = Boolean(load("confirm-taps"));
    box.addEventListener("change", () => {
      save("confirm-taps", box.checked);
      this.#draw();
    });
  }

  #tap(cell) {
    if (this.pencil.isOn) return this.pencil.toggle(cell);
    this.pencil.erase([cell]);
    this.#press([cell]);
  }

  #press(cells) {
    if (!this.canPress || !cells.length) return;
    showProblem(null);
    this.sync.add(cells.slice(0, MAX_PRESSES - this.sync.presses.length));
    const { score } = replay(this.sync.presses);
    const moves = `${score} ${score === 1 ? "move" : "moves"}`;
    const { isSolved, blackCount } = this.position;
    announce(isSolved ? `Solved in ${moves}.` : `${moves}, ${blackCount} black.`);
    element("board").classList.toggle("won", isSolved);
  }

  #undo(count) {
    this.#press(replay(this.sync.presses).standing.reverse().slice(0, count));
  }

  #draw() {
    if (this.#finished) return;
    const { board, canPress, sync } = this;
    const { score, standing } = replay(sync.presses);
    board.onPress = canPress ? (cell) => this.#tap(cell) : null;
    board.onMark = (cell) => this.pencil.toggle(cell);
    board.confirmTaps = element("confirm-taps").checked && !this.pencil.isOn;
    // A hint holds for one position only.
    if (this.#drawnPresses !== String(sync.presses)) board.mark("suggested", []);
    this.#drawnPresses = String(sync.presses);
    board.show(this.position, sync.presses.at(-1));
    element("moves").textContent = score;
    // Not `disabled`, which would drop the keyboard's focus.
    for (const id of ["undo", "restart"]) element(id).ariaDisabled = !canPress || !standing.length;
    this.#drawTime();
    this.#drawSaveStatus();
    if (sync.hasEnded) {
      this.#finished = true;
      this.pencil.erase();
      showResult(this, this.resultUrl);
    }
  }

  #drawTime() {
    element("time").textContent = formatClock(this.sync.elapsedMs);
  }

  #drawSaveStatus() {
    const { isSaved, error } = this.sync;
    const status = element("save-status");
    const trouble = isSaved ? null : error;
    let text = isSaved ? "Saved" : "Not saved yet";
    if (trouble?.isTemporary) text += ". Your presses are kept here, and a result counts when it arrives.";
    else if (trouble) text += `. ${trouble.status === 404 ? "Sign in again to save this attempt." : trouble.message}`;
    if (trouble && !status.classList.contains("unsaved")) announce(text);
    status.classList.toggle("unsaved", Boolean(trouble));
    status.textContent = text;
  }
}
