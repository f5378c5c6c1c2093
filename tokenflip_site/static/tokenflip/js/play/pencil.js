// The player's own notes on a board. They flip nothing, and leave the browser only for a hint.
import { isLetterKey } from "../board.js";
import { load, save, update, watch } from "../storage.js";
import * as marks from "./marks.js";
import { replay } from "./scoring.js";

/** One of the sentences in play/pencil_words.html, with its {blanks} filled. */
const say = (name, values = {}) =>
  document.getElementById("pencil-words").content.getElementById(name).textContent.replace(/{(\w+)}/g, (_, key) => values[key]);

/** Draw a plan on a BoardView. `isSecond` shows the notes of second guesses, and not of first ones. */
export function drawPlan(board, plan, presses, isSecond = false) {
  const shown = marks.showing(plan, presses);
  const where = (test) => shown.filter(test).map(({ cell }) => cell);
  const guesses = where(({ isGuess }) => isGuess);
  const notes = marks.notesOf(plan, isSecond);
  board.mark("pencilled", where(({ kind }) => kind === "press"));
  board.mark("ruled-out", where(({ kind }) => kind === "not"));
  board.mark("guess", guesses, "");
  for (const depth of [1, 2]) {
    board.mark(`depth-${depth}`, where((mark) => mark.depth === depth), (cell) => say(`${guesses.includes(cell) ? "guess" : "after"}-${depth}`));
  }
  board.mark("tried", notes.keys(), (cell) => say(notes.get(cell).includes("×") ? "tried-edge" : "tried", { count: notes.get(cell).replaceAll("×", "") }));
  board.element.classList.toggle("second-guess", isSecond);
  board.element.querySelectorAll("[role=gridcell]").forEach((box, cell) => (box.dataset.tried = notes.get(cell) ?? ""));
}

export class Pencil {
  isOn = false;
  /** The board is drawn as the marks would leave it. */
  isPreviewing = false;
  #previewIsRecorded = false;
  #history;
  #nextIsGuess = false;
  /** The cells under a drag that has not ended. */
  #dragged = [];
  #drags = null;

  constructor(game) {
    const { parts } = game;
    this.game = game;
    this.key = `pencil:${game.sync.saved.id}`;
    parts.onClick("pencil", () => this.switch(!this.isOn));
    parts.onClick("preview", () => this.#switchPreview());
    parts.onClick("play-marks", () => this.playMarks());
    parts.onClick("clear-marks", () => this.#clear());
    parts.onClick("guess", () => this.#switchGuess());
    parts.onClick("rub-out", () => this.rubOut());
    parts.onClick("undo-mark", () => this.#step(marks.undone, "undone"));
    parts.onClick("redo-mark", () => this.#step(marks.redone, "redone"));
    parts.get("board").addEventListener("keydown", (event) => this.#key(event), { signal: parts.signal });
    watch(this.key, () => {
      this.#history = marks.readHistory(load(this.key), this.#presses);
      game.draw();
    }, parts.signal);
    // After a reload, a tap that was meant as a mark must not cost a move.
    this.isOn = Boolean(load(this.key)?.isOn);
    if (this.isOn) this.#drags = this.#watchDrags();
    // A list left by 1.0.0 is rewritten now, before a press changes what it means.
    this.#store((history) => history);
  }

  /** The marks on the board, oldest first. */
  get showing() {
    return marks.showing(this.#plan, this.#presses);
  }

  /** How many guesses are open. */
  get depth() {
    return this.#plan.layers.length - 1;
  }

  /** The cells that show a mark of one kind, "press" or "not". */
  cells(kind) {
    return marks.cellsWith(this.#plan, kind, this.#presses);
  }

  switch(isOn) {
    this.isOn = isOn;
    this.isPreviewing &&= isOn;
    this.#nextIsGuess &&= isOn;
    if (isOn) this.#drags ??= this.#watchDrags();
    this.#store((history) => history);
    this.game.draw();
  }

  /** A tap on one cell, or a drag over several. */
  mark(cells) {
    const before = this.#history.plan;
    this.#edit((plan) => this.#withMarks(plan, cells));
    if (marks.isSame(before, this.#history.plan)) return this.game.draw();
    this.#nextIsGuess = false;
    const { kind = "none", isGuess } = this.showing.find(({ cell }) => cell === cells[0]) ?? {};
    const names = cells.map((cell) => this.game.start.name(cell));
    const token = cells.length > 1 ? say("from-to", { first: names[0], last: names.at(-1) }) : names[0];
    this.#report(say(isGuess ? `guessed-${kind}` : `marked-${kind}`, { token }));
  }

  /** Rub out the guess at this depth, with all that rests on it. Another guess usually comes next. */
  rubOut(depth = this.depth) {
    if (!depth) return;
    this.#edit((plan) => plan.layers.slice(depth).reduce((left) => marks.rubbedOut(left, this.#presses), plan));
    this.#nextIsGuess = true;
    this.switch(true);
    this.#report(say("rubbed-out"));
  }

  async playMarks() {
    const { parts, score, sync, terms } = this.game;
    // The button is near those that are used all the time, and a slip would cost many moves.
    if (terms.stake && score < sync.saved.par && this.#total > sync.saved.par) {
      const question = { title: say("ask-title"), text: [say("total-over", { total: this.#total })], yes: say("ask-yes"), no: say("ask-no") };
      if (!(await parts.ask(question))) return;
    }
    const cells = this.#inOrder(this.cells("press"));
    this.switch(false);
    this.game.press(cells);
    this.game.board.focus();
  }

  forget() {
    save(this.key, null);
  }

  drawMarks() {
    drawPlan(this.game.board, this.#plan, this.#presses, this.depth + this.#nextIsGuess > 1);
  }

  draw() {
    const { parts, canPress, score, sync, terms } = this.game;
    const { isOn, depth } = this;
    const hasPresses = this.cells("press").length > 0;
    const hasNotes = this.showing.length + this.#plan.tried.length > 0;
    const isCounting = canPress && (isOn || hasPresses);
    const total = this.#total;
    const isOver = total > sync.saved.par;
    const pressed = { pencil: isOn, preview: this.isPreviewing, guess: this.#nextIsGuess };
    const shown = {
      undo: !isOn, restart: !isOn, "undo-mark": isOn, "redo-mark": isOn, "pencil-tip": isOn,
      "pencil-tools": isOn || this.showing.length > 0, preview: terms.help && (isOn || hasPresses), clock: !isCounting, tally: isCounting,
    };
    const enabled = {
      "undo-mark": this.#history.past.length, "redo-mark": this.#history.future.length, guess: depth < marks.MAX_GUESSES,
      "rub-out": depth, "clear-marks": hasNotes, "play-marks": hasPresses, preview: this.isPreviewing || hasPresses,
    };
    for (const name in pressed) parts.get(name).setAttribute("aria-pressed", pressed[name]);
    for (const name in shown) parts.get(name).hidden = !shown[name];
    for (const name in enabled) parts.enable(name, canPress && Boolean(enabled[name]));
    parts.get("board").classList.toggle("previewing", this.isPreviewing);
    parts.get("board").classList.toggle("pencilling", isOn && canPress);
    parts.get("pencil-tip").textContent = say(this.#nextIsGuess ? "tip-guess" : depth ? "tip-after" : hasPresses ? "tip-unsure" : "tip");
    parts.get("tally").classList.toggle("over", isOver);
    parts.get("tally-label").textContent = say(isOver ? "over" : score ? "with-marks" : "marked");
    parts.get("tally-count").textContent = say("count", { total, par: sync.saved.par });
  }

  get #presses() {
    return this.game.sync.presses;
  }

  get #plan() {
    if (this.game.sync.hasEnded) return marks.BLANK;
    return this.#dragged.length ? this.#withMarks(this.#history.plan, this.#dragged) : this.#history.plan;
  }

  /** The moves that there would be once the marks were played. */
  get #total() {
    return replay([...this.#presses, ...this.#inOrder(this.cells("press"))]).score;
  }

  #withMarks(plan, cells) {
    // Another tab may have opened the last guess that there is room for.
    const isGuess = this.#nextIsGuess && plan.layers.length <= marks.MAX_GUESSES;
    return (isGuess ? marks.guessed : marks.marked)(plan, cells, this.#presses);
  }

  #inOrder(cells) {
    return marks.cheapestOrder(cells, replay(this.#presses).standing);
  }

  /** Only those who use the pencil need this script, and taps work without it. */
  async #watchDrags() {
    const { game } = this;
    const onMove = (cells) => {
      this.#dragged = cells;
      game.draw();
    };
    const onEnd = (cells) => {
      onMove([]);
      if (cells.length && game.canPress) this.mark(cells);
    };
    const drag = await import("./drag.js").catch(() => null);
    drag?.watchDrags(game.board, { isOn: () => this.isOn && game.canPress, onMove, onEnd }, game.parts.signal);
  }

  #key(event) {
    const is = (letter) => isLetterKey(event, letter);
    if (event.altKey || !this.game.canPress) return;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.repeat;
    if (is("z") && !event.shiftKey) this.#step(marks.undone, "undone");
    else if (is("z") || is("y")) this.#step(marks.redone, "redone");
    else if (isPlain && is("r")) this.rubOut();
    else if (isPlain && is("g") && this.depth < marks.MAX_GUESSES && event.target.matches(".cell:not(.hole)")) {
      this.#nextIsGuess = true;
      this.switch(true);
      this.mark([Number(event.target.dataset.cell)]);
    } else return;
    event.preventDefault();
  }

  #switchGuess() {
    this.#nextIsGuess = !this.#nextIsGuess;
    this.switch(true);
    if (this.#nextIsGuess) this.game.parts.announce(say("tip-guess"));
  }

  #clear() {
    this.#edit(marks.cleared);
    this.#nextIsGuess = false;
    // Undo works on marks only while the pencil is on.
    this.switch(true);
    this.game.parts.announce(say("cleared"));
  }

  #step(step, words) {
    const before = this.#history.plan;
    this.#store(step);
    this.#nextIsGuess = false;
    if (marks.isSame(before, this.#history.plan)) this.game.draw();
    else this.#report(say(words));
  }

  async #switchPreview() {
    const { help, parts } = this.game;
    this.#previewIsRecorded ||= Boolean(await help.take("preview"));
    if (!this.#previewIsRecorded || !this.game.canPress) return;
    this.isPreviewing = !this.isPreviewing;
    this.switch(true);
    parts.announce(say(this.isPreviewing ? "preview-on" : "preview-off", { count: this.game.board.position.blackCount }));
  }

  #store(change) {
    update(this.key, (stored) => {
      const { past, plan, future } = (this.#history = change(marks.readHistory(stored, this.#presses)));
      return past.length || future.length || !marks.isSame(plan, marks.BLANK) ? { past, plan, future, isOn: this.isOn } : null;
    });
  }

  #edit(change) {
    this.#store((history) => marks.recorded(history, change(history.plan)));
  }

  #report(sentence) {
    const { parts, sync } = this.game;
    const [total, { par }] = [this.#total, sync.saved];
    this.game.draw();
    parts.announce(`${sentence} ${say(total > par ? "total-over" : "total", { total, par })}`);
  }
}
