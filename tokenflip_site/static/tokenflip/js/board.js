// The one board component. It draws a Position and reports presses; it holds no rules.
import { gettext, pgettext } from "./wording.js";

const COLOURS = { b: pgettext("a token", "black"), w: pgettext("a token", "white"), _: gettext("hole") };
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SPOKEN = {
  // Translators: a screen reader says this of a token on the board.
  pencilled: gettext("pencil mark"),
  "ruled-out": gettext("not this one"),
  band: gettext("highlighted"),
  // Translators: a screen reader says this of the token that a hint is about.
  clue: gettext("clue"),
  locked: gettext("locked"),
  suggested: gettext("suggested"),
};

/** The key that types this letter or, on a layout without it there, the key in its usual place. */
export const isLetterKey = ({ key, code }, letter) =>
  /^[a-z]$/i.test(key) ? key.toLowerCase() === letter : code === `Key${letter.toUpperCase()}`;

export class BoardView {
  /** @type {((cell: number) => unknown) | null} While it is null, the board can be read but not pressed. */
  onPress = null;
  /** Called with a cell on a right click, a long press or the M key. */
  onMark = null;
  /** "cross" lights what a press would turn; "cell" lights one cell, and lets holes be pressed. */
  aim = "cross";
  /** A tap only aims, and a second tap on the same token presses. */
  confirmTaps = false;
  position = null;

  #cells = [];
  #marks = new Map();
  #notes = new Map();
  #armed = null;
  #aimed = null;
  #listening = new AbortController();

  constructor(element, { label = gettext("Board"), ...options } = {}) {
    this.element = element;
    this.label = label;
    Object.assign(this, options);
    element.classList.add("board");
    element.setAttribute("role", "grid");
    const { signal } = this.#listening;
    const listen = (type, handler) =>
      element.addEventListener(type, (event) => {
        const cell = event.target.closest(".cell")?.dataset.cell;
        if (cell !== undefined) handler(Number(cell), event);
      }, { signal });
    listen("click", (cell, event) => this.#click(cell, event));
    listen("keydown", (cell, event) => this.#key(cell, event));
    listen("contextmenu", (cell, event) => this.#requestMark(cell, event));
    listen("pointerover", (cell, event) => event.pointerType === "mouse" && this.#aimAt(cell));
    listen("focusin", (cell, event) => {
      this.#cells.forEach((button, other) => (button.tabIndex = other === cell ? 0 : -1));
      if (event.target.matches(":focus-visible")) this.#aimAt(cell);
    });
    for (const type of ["pointerleave", "focusout"]) {
      element.addEventListener(type, () => this.#aimAt(this.#armed), { signal });
    }
  }

  /** Stop listening, so that another view can take the element. The picture stays until it does. */
  dispose() {
    this.#listening.abort();
  }

  /**
   * Draw a position. The `pressed` token turns first, and its neighbours just after.
   * @param {any} position
   * @param {number | null} [pressed]
   */
  show(position, pressed = null) {
    const resized = position.width !== this.position?.width || position.height !== this.position?.height;
    this.position = position;
    if (resized) this.#build();
    const facts = { label: this.label, width: position.width, height: position.height };
    const name = position.wrap
      ? gettext("%(label)s, %(width)s by %(height)s, edges wrap around", facts)
      // Translators: a screen reader's name for a board, then its size.
      : gettext("%(label)s, %(width)s by %(height)s", facts);
    this.element.setAttribute("aria-label", name);
    this.element.classList.toggle("wraps", position.wrap);
    this.#cells.forEach((button, cell) => button.classList.toggle("follows", pressed !== null && cell !== pressed));
    this.#draw();
    this.#aimAt(this.#aimed);
  }

  /**
   * Replace one kind of mark. `spoken` is read out with each of its cells, and may depend on the cell.
   *
   * On a token: "pencilled" (press this) and "ruled-out" (not this one).
   * Behind it: "band" (an edge or any region), "clue", "suggested" and "flagged".
   * @param {string} kind
   * @param {Iterable<number>} cells
   * @param {string | ((cell: number) => string)} [spoken]
   */
  mark(kind, cells, spoken = SPOKEN[kind] ?? kind) {
    const [before, now] = [this.#marks.get(kind)?.cells, new Set(cells)];
    this.#marks.set(kind, { cells: now, spoken });
    // Every drawing of a game replaces nine kinds, and most are empty.
    if (before?.size || now.size) this.#draw();
  }

  /** Replace the short labels on tokens, such as a solution's order: pairs of [cell, text]. */
  annotate(notes) {
    this.#notes = new Map(notes);
    this.#draw();
  }

  focus() {
    this.#cells.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  #build() {
    const { width, height } = this.position;
    const make = (tag, parent, attributes) => {
      const child = parent.appendChild(document.createElement(tag));
      for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
      return child;
    };
    this.element.replaceChildren();
    this.element.style.setProperty("--columns", width);
    this.element.style.setProperty("--rows", height);
    this.#cells = [];
    this.#armed = this.#aimed = null;
    for (let y = 0; y < height; y++) {
      const row = make("div", this.element, { role: "row" });
      for (let cell = y * width; cell < (y + 1) * width; cell++) {
        const attributes = { type: "button", class: "cell", tabindex: cell ? -1 : 0, "data-cell": cell };
        const button = make("button", make("div", row, { role: "gridcell" }), attributes);
        make("span", button, { class: "token" });
        this.#cells.push(button);
      }
    }
  }

  #draw() {
    this.element.classList.toggle("still", !this.onPress);
    this.#cells.forEach((button, cell) => {
      const token = this.position.tokens[cell];
      const words = [this.position.name(cell), COLOURS[token]];
      button.classList.toggle("black", token === "b");
      button.classList.toggle("hole", token === "_");
      for (const [kind, { cells, spoken }] of this.#marks) {
        if (button.classList.toggle(kind, cells.has(cell)) && spoken) words.push(typeof spoken === "string" ? spoken : spoken(cell));
      }
      if (this.#notes.has(cell)) words.push((button.dataset.note = this.#notes.get(cell)));
      else delete button.dataset.note;
      button.setAttribute("aria-label", words.join(", "));
      button.setAttribute("aria-disabled", !this.#canPress(cell));
    });
  }

  #canPress(cell) {
    return Boolean(this.onPress) && (this.aim === "cell" || this.position.tokens[cell] !== "_");
  }

  #aimAt(cell) {
    this.#aimed = cell;
    const live = cell !== null && this.#canPress(cell);
    const reached = !live ? [] : this.aim === "cell" ? [cell] : this.position.reach(cell);
    this.#cells.forEach((button, other) => {
      button.classList.toggle("reached", reached.includes(other));
      button.classList.toggle("aimed", live && other === cell);
    });
  }

  #click(cell, event) {
    if (!this.#canPress(cell)) return;
    // A keyboard's or a screen reader's click has no count, and has already aimed.
    const needsSecondTap = this.confirmTaps && this.aim === "cross" && event.detail > 0;
    if (needsSecondTap && this.#armed !== cell) return this.#aimAt((this.#armed = cell));
    if (this.#armed !== null) this.#aimAt((this.#armed = null));
    this.onPress(cell);
  }

  #requestMark(cell, event) {
    if (!this.onMark || !this.#canPress(cell)) return;
    event.preventDefault();
    this.onMark(cell);
  }

  #key(cell, event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A held Enter would press and undo over and over.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    if (isLetterKey(event, "m")) return this.#requestMark(cell, event);
    const { width, height } = this.position;
    const step = { ...STEPS, Home: [-width, 0], End: [width, 0] }[event.key];
    if (!step) return;
    event.preventDefault();
    const clamp = (value, size) => Math.min(size - 1, Math.max(0, value));
    const x = clamp((cell % width) + step[0], width);
    const y = clamp(Math.floor(cell / width) + step[1], height);
    this.#cells[y * width + x].focus();
  }
}
