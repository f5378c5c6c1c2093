// Steps the board along an ended attempt's presses, or shows a shortest solution or the coach's line on it.
import { CoachLine } from "../coach-line.js";
import { gettext } from "../wording.js";

const SOLUTION_STEP_MS = 700;

/** Every listener is on an element of the panel, and goes when that does. */
export class Review {
  #parts;
  #slot;
  #game;
  #solution;
  #captions;
  #watchLabel;
  #step = 0;
  #timer = null;
  #line = null;

  /** `slot` is under the board, and takes the panel's controls. */
  constructor(panel, slot, game) {
    this.#parts = Object.fromEntries([...panel.querySelectorAll("[id]")].map((part) => [part.id, part]));
    const { back, next, watch, step, steps, "review-tools": tools, "best-solution": best } = this.#parts;
    this.#slot = slot;
    this.#game = game;
    this.#solution = JSON.parse(best.textContent);
    this.#captions = [...steps.children].map((item) => item.textContent);
    this.#watchLabel = watch.textContent;
    // A teacher has come to see where the pupil got to.
    const opensAtEnd = Boolean(panel.querySelector("[data-opens-at-end]"));
    this.opensOnSolution = !opensAtEnd && !game.start.press(...game.presses).isSolved;

    for (const [button, change] of [[back, -1], [next, 1]]) {
      button.addEventListener("click", () => {
        this.#showStep(this.#step + change);
        game.announce(this.#captions[this.#step]);
      });
    }
    step.addEventListener("input", () => this.#showStep(step.valueAsNumber));
    watch.addEventListener("click", () => {
      if (this.#timer) return this.#stopWatching();
      this.#announceSolution();
      this.#watch(0);
    });
    for (const button of panel.querySelectorAll("[data-coach]")) button.addEventListener("click", () => this.#coach(button));
    this.#parts["show-departure"]?.addEventListener("click", () => this.#showDeparture());
    slot.replaceChildren(tools);
    slot.hidden = false;
    this.#showStep(opensAtEnd ? game.presses.length : 0);
    if (this.opensOnSolution) this.#openOnSolution();
  }

  dispose() {
    this.#clearBoard();
    this.#slot.replaceChildren();
    this.#slot.hidden = true;
  }

  #openOnSolution() {
    this.#drawSolution(0);
    if (!this.#game.wasPlaying) return;
    this.#announceSolution();
    this.#revealBoard();
  }

  #revealBoard() {
    for (const part of [this.#slot, this.#game.board.element]) part.scrollIntoView({ block: "nearest" });
  }

  #clearBoard() {
    this.#stopWatching();
    this.#line?.dispose();
    this.#line = null;
    this.#parts["review-presses"].hidden = false;
    for (const kind of ["suggested", "flagged", "pencilled", "ruled-out"]) this.#game.board.mark(kind, []);
    this.#game.board.annotate([]);
  }

  #draw(cells, caption) {
    const { board, start } = this.#game;
    this.#clearBoard();
    board.show(start.press(...cells), cells.at(-1));
    // Translators: a screen reader says this of a token on the board.
    board.mark("suggested", cells.slice(-1), gettext("just pressed"));
    this.#parts["step-caption"].textContent = caption;
  }

  #showStep(wanted) {
    const { presses } = this.#game;
    const { back, next, step: slider, "chart-cursor": cursor } = this.#parts;
    const step = (this.#step = Math.min(presses.length, Math.max(0, wanted)));
    slider.value = step;
    slider.setAttribute("aria-valuetext", this.#captions[step]);
    this.#draw(presses.slice(0, step), this.#captions[step]);
    if (!step && presses.length) this.#markPresses();
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * step) / Math.max(1, presses.length)}%`);
    back.setAttribute("aria-disabled", step === 0);
    next.setAttribute("aria-disabled", step === presses.length);
  }

  /** On the starting board: a dot where presses counted, and a cross where they cancelled out. */
  #markPresses() {
    const { board, presses } = this.#game;
    const counted = new Set();
    for (const cell of presses) if (!counted.delete(cell)) counted.add(cell);
    const cancelled = presses.filter((cell) => !counted.has(cell));
    // Translators: a screen reader says this of a token on the board.
    board.mark("pencilled", counted, gettext("pressed"));
    board.mark("ruled-out", cancelled, gettext("pressed twice"));
    this.#parts["step-caption"].textContent = cancelled.length
      ? gettext("The starting board. A gold dot is a press that counted. An × is one that cancelled out.")
      : gettext("The starting board, with a gold dot on each press.");
  }

  #showDeparture() {
    const { board, presses, start, announce } = this.#game;
    const { number, remaining } = JSON.parse(this.#parts["departure-setup"].textContent);
    this.#showStep(number - 1);
    for (const kind of ["suggested", "ruled-out"]) board.mark(kind, []);
    board.mark("flagged", [presses[number - 1]], gettext("the wrong press"));
    // Translators: a screen reader says this of a token on the board.
    board.mark("pencilled", remaining, gettext("would have finished it"));
    // Translators: "Press 3" is the third press that the player made.
    this.#parts["step-caption"].textContent = gettext("Press %(number)s was on the red square. The gold dots were the way to par.", { number });
    // Translators: places is a list such as "column 1, row 2; column 3, row 1".
    announce(gettext("Before press %(number)s, the way to par was: %(places)s.", { number, places: remaining.map((cell) => start.name(cell)).join("; ") }));
    this.#revealBoard();
  }

  #coach(opener) {
    const { board: view, start } = this.#game;
    const steps = JSON.parse(this.#parts["coach-steps"].textContent);
    const onClose = () => {
      if (this.opensOnSolution) this.#drawSolution(0);
      else this.#showStep(this.#step);
      opener.focus();
    };
    this.#clearBoard();
    this.#parts["review-presses"].hidden = true;
    this.#line = new CoachLine(this.#parts["coach-line"], { view, start, steps, onClose });
    this.#line.focus();
  }

  #announceSolution() {
    const { announce, start } = this.#game;
    // Translators: places is a list such as "column 1, row 2; column 3, row 1".
    announce(gettext("The best solution: %(places)s.", { places: this.#solution.map((cell) => start.name(cell)).join("; ") }));
  }

  #drawSolution(count) {
    const solution = this.#solution;
    const pressed = solution.slice(0, count);
    const caption = count
      // Translators: place is such as "column 1, row 2".
      ? gettext("The best solution, move %(move)s of %(total)s: %(place)s.", { move: count, total: solution.length, place: this.#game.start.name(pressed.at(-1)) })
      : gettext("The best solution from the start: press the numbered tokens, in any order.");
    this.#draw(pressed, caption);
    this.#game.board.annotate(solution.map((cell, index) => [cell, String(index + 1)]));
  }

  #watch(count) {
    this.#drawSolution(count);
    if (count === this.#solution.length) return;
    this.#parts.watch.textContent = gettext("Stop");
    this.#timer = setTimeout(() => this.#watch(count + 1), SOLUTION_STEP_MS);
  }

  #stopWatching() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#parts.watch.textContent = this.#watchLabel;
  }
}
