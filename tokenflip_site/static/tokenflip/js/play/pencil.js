// The player's own notes on a board. They turn nothing and never leave the browser.
import { load, save, update, watch } from "../storage.js";
import { cheapestOrder, cycled, readMarks, showing } from "./marks.js";
import { replay } from "./scoring.js";

const CLEAR = { title: "Clear your marks?", text: ["Every pencil mark on this board is rubbed out."], yes: "Yes, clear", no: "Keep them" };

export class Pencil {
  isOn = false;
  /** The board is drawn as the marks would leave it. */
  isPreviewing = false;
  #previewIsRecorded = false;

  constructor(game) {
    const { parts } = game;
    this.game = game;
    this.key = `pencil:${game.sync.saved.id}`;
    parts.get("preview").hidden = !game.terms.help;
    parts.onClick("pencil", () => this.switch(!this.isOn));
    parts.onClick("preview", () => this.#switchPreview());
    parts.onClick("play-marks", () => this.#playMarks());
    parts.onClick("clear-marks", async () => (await parts.ask(CLEAR)) && this.#change(() => ({})));
    watch(this.key, () => game.draw(), parts.signal);
    // A list left by 1.0.0 is rewritten now, before a press changes what it means.
    this.#store((marks) => marks);
  }

  /** The cells that show a mark of one kind, "press" or "not". */
  cells(kind) {
    const { presses, hasEnded } = this.game.sync;
    return hasEnded ? [] : showing(readMarks(load(this.key), presses), kind, presses);
  }

  switch(isOn) {
    this.isOn = isOn;
    this.isPreviewing &&= isOn;
    this.game.draw();
  }

  cycle(cell) {
    this.#change((marks) => cycled(marks, cell, this.game.sync.presses));
    const { parts, start, score, sync } = this.game;
    const marked = this.cells("press");
    if (marked.includes(cell)) parts.announce(`Marked to press: ${start.name(cell)}. That makes ${score + marked.length}, and par is ${sync.saved.par}.`);
    else parts.announce(this.cells("not").includes(cell) ? `Not this one: ${start.name(cell)}.` : `No mark: ${start.name(cell)}.`);
  }

  forget() {
    save(this.key, null);
  }

  draw() {
    const { parts, canPress, score, sync } = this.game;
    const marked = this.cells("press");
    const hasMarks = marked.length + this.cells("not").length > 0;
    const isCounting = canPress && (this.isOn || marked.length > 0);
    const total = replay([...sync.presses, ...this.#inOrder(marked)]).score;
    parts.get("pencil").setAttribute("aria-pressed", this.isOn);
    parts.get("preview").setAttribute("aria-pressed", this.isPreviewing);
    parts.get("board").classList.toggle("previewing", this.isPreviewing);
    parts.get("pencil-tools").hidden = !(hasMarks || this.isPreviewing);
    parts.get("pencil-tip").hidden = hasMarks || this.isPreviewing || !this.isOn;
    parts.enable("play-marks", canPress && marked.length > 0);
    parts.enable("preview", this.isPreviewing || (canPress && marked.length > 0));
    parts.get("clock").hidden = isCounting;
    parts.get("tally").hidden = !isCounting;
    parts.get("tally").classList.toggle("over", total > sync.saved.par);
    parts.get("tally-label").textContent = score ? "With marks" : "Marked";
    parts.get("tally-count").textContent = `${total} of ${sync.saved.par}`;
  }

  #inOrder(cells) {
    return cheapestOrder(cells, replay(this.game.sync.presses).standing);
  }

  #playMarks() {
    const cells = this.#inOrder(this.cells("press"));
    this.isOn = false;
    this.game.press(cells);
    this.game.board.focus();
  }

  async #switchPreview() {
    const { help, parts } = this.game;
    this.#previewIsRecorded ||= Boolean(await help.take("preview"));
    if (!this.#previewIsRecorded || !this.game.canPress) return;
    this.isPreviewing = !this.isPreviewing;
    this.switch(true);
    const { blackCount } = this.game.board.position;
    parts.announce(this.isPreviewing ? `Preview: your marks would leave ${blackCount} black.` : "Preview is off.");
  }

  #store(change) {
    update(this.key, (stored) => {
      const marks = change(readMarks(stored, this.game.sync.presses));
      return Object.keys(marks).length ? marks : null;
    });
  }

  #change(change) {
    this.#store(change);
    this.game.draw();
  }
}
