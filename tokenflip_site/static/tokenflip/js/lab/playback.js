// A solution on the editor's board, animated or a press at a time. It never changes the board as built.
import { byId, enable, onClick } from "../dom.js";
import { gettext, ngettext, pgettext } from "../wording.js";

const STEP_MS = 650;
const ALL_WHITE_MS = 1200;
const LONGEST_MS = 20000;

export class Playback {
  #view;
  #start = null;
  #cells = [];
  /** How many presses are made, or null while the solution is still hidden. */
  #step = null;
  #timer = null;

  constructor(view) {
    this.#view = view;
    onClick(byId("animate"), () => (this.#isPlaying ? this.#goTo(this.#step) : this.#animate()));
    onClick(byId("back"), () => this.#goTo(this.#step - 1));
    onClick(byId("next"), () => {
      this.#goTo(this.#step === null ? 0 : this.#step + 1);
      if (this.#step === this.#cells.length) this.#timer = setTimeout(() => this.#comeBack(), ALL_WHITE_MS);
    });
  }

  load(start, cells) {
    this.#stop();
    [this.#start, this.#cells, this.#step] = [start, cells, null];
    this.#view.annotate([]);
    this.#view.mark("suggested", []);
    this.#drawControls();
  }

  rewind() {
    this.load(this.#start, this.#cells);
  }

  clear() {
    this.load(null, []);
  }

  get #isPlaying() {
    return Boolean(this.#timer) && this.#step !== this.#cells.length;
  }

  #animate() {
    this.#stop();
    this.#timer = setInterval(() => {
      this.#show(this.#step + 1);
      if (this.#step < this.#cells.length) return;
      this.#stop();
      this.#timer = setTimeout(() => this.#comeBack(), ALL_WHITE_MS);
    }, Math.min(STEP_MS, LONGEST_MS / this.#cells.length));
    this.#show(this.#step === this.#cells.length ? 0 : (this.#step ?? 0));
  }

  /** The board as built, with the solution numbered on it. */
  #comeBack() {
    this.#goTo(0);
    byId("progress").textContent = ngettext("All white after %(count)s press. Here is your board again, with them marked.", "All white after %(count)s presses. Here is your board again, with them marked.", this.#cells.length);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #goTo(step) {
    this.#stop();
    this.#show(step);
  }

  #show(step) {
    const pressed = this.#cells[Math.min(step, this.#step ?? 0)];
    this.#step = step;
    this.#view.show(this.#start.press(...this.#cells.slice(0, step)), pressed);
    this.#view.annotate(this.#cells.map((cell, index) => [cell, String(index + 1)]).slice(step));
    this.#view.mark("suggested", this.#cells.slice(step, step + 1), gettext("next press"));
    this.#drawControls();
  }

  #drawControls() {
    const [step, total] = [this.#step, this.#cells.length];
    byId("animate").textContent = this.#isPlaying ? gettext("Pause") : step === total ? gettext("Solve again") : pgettext("button: show the solution", "Solve");
    enable(byId("animate"), total > 0);
    enable(byId("back"), step > 0);
    enable(byId("next"), total > 0 && step !== total);
    // A screen reader could not keep up with the animation, so it hears how that ends.
    byId("progress").setAttribute("aria-live", this.#isPlaying ? "off" : "polite");
    byId("progress").textContent = this.#caption(step, total);
  }

  #caption(step, total) {
    if (step === null) return gettext("The solution stays hidden until you ask for it.");
    if (step === total) return ngettext("All white after %(count)s press.", "All white after %(count)s presses.", total);
    // Translators: "Press 1 of 4" is the first press. place is such as "column 1, row 2".
    return gettext("Press %(number)s of %(total)s is %(place)s.", { number: step + 1, total, place: this.#start.name(this.#cells[step]) });
  }
}
