// Building a board by hand, for the lab and for curators.
// It drives partials/board_editor.html, styled by board.css and board-editor.css.
import { BoardView } from "./board.js";
import * as edits from "./board-edits.js";
import { shapeName, withShape } from "./named-shapes.js";
import { Position } from "./position.js";
import { gettext } from "./wording.js";

const TOOLS = {
  paint: {
    help: gettext("Flips a token without its neighbours."),
    apply: (position, cell) => position.turn(cell),
  },
  press: {
    help: gettext("Flips every token that a press reaches."),
    apply: (position, cell) => position.press(cell),
  },
  hole: {
    help: gettext("Cuts a hole, or fills one in."),
    apply: (position, cell) => position.with(cell, position.tokens[cell] === "_" ? "w" : "_"),
  },
  // It changes no token. Its help is in the template.
  lock: {},
};
const ACTIONS = {
  rotate: edits.rotated,
  mirror: edits.mirrored,
  invert: edits.inverted,
  clear: edits.cleared,
  scramble: edits.scrambled,
  crosses: edits.withCrosses,
};
const REMEMBERED_EDITS = 200;
const DENSE_FROM = 11;

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class BoardEditor {
  /** The board as built. Change it with `set`. */
  position;
  /** The BoardView, for marks and notes. */
  view;

  #root;
  #onChange;
  #tool = "paint";
  /** The name of the flip shape, or null where each press has its own. */
  #shape = null;
  #past = [];
  #future = [];
  #stroke = null;
  /** Each position has its own, so Undo brings them back with it. */
  #locks = new WeakMap();

  /** `onChange(position)` follows every change, but not the first position. */
  constructor(root, { position, onChange = () => {}, minSide = 2, maxSide = 10 }) {
    this.#root = root;
    this.#onChange = onChange;
    this.position = position;
    this.#shape = shapeName(position);
    this.view = new BoardView(this.#part("board"), { label: gettext("Board being built"), onPress: (cell) => this.#use(cell) });
    for (const select of [this.#part("width"), this.#part("height")]) {
      for (let side = minSide; side <= maxSide; side++) select.add(new Option(side));
      select.addEventListener("change", () => this.#resize());
    }
    this.#part("wrap").addEventListener("change", ({ target }) => this.#edit(edits.wrapped(this.position, target.checked)));
    this.#part("shape").addEventListener("change", ({ target }) => {
      this.#shape = target.value;
      this.#edit(this.position);
      this.#draw();
    });
    this.#part("zoom").addEventListener("change", () => this.#draw());
    root.addEventListener("click", ({ target }) => {
      const { tool, action } = target.closest("button")?.dataset ?? {};
      if (tool) this.chooseTool(tool);
      else if (action === "undo") this.undo();
      else if (action === "redo") this.#travel(this.#future, this.#past);
      else if (action) this.#act(action);
    });
    this.#listenForStrokes();
    this.chooseTool(this.#tool);
  }

  /** Replace the board, as one edit that can be undone. */
  set(position, pressed = null) {
    if (isSame(position, this.position)) return void (this.#isShowingAnother && this.#change(position));
    this.#past = [...this.#past.slice(1 - REMEMBERED_EDITS), this.position];
    this.#future = [];
    this.#change(position, pressed);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  /** @type {number[]} The tokens that a search must leave as they are, in order. */
  get locks() {
    return (this.#locks.get(this.position) ?? []).filter((cell) => this.position.tokens[cell] !== "_");
  }

  set locks(cells) {
    this.#locks.set(this.position, [...cells].sort((a, b) => a - b));
    this.#draw();
  }

  /** Takes the view back from whatever borrowed it. */
  showAsBuilt() {
    this.view.show(this.position);
    this.chooseTool(this.#tool);
  }

  /** "paint", "press", "hole" or "lock". */
  chooseTool(tool) {
    this.#tool = tool;
    this.view.aim = tool === "press" ? "cross" : "cell";
    for (const button of this.#root.querySelectorAll("[data-tool]")) {
      button.setAttribute("aria-pressed", button.dataset.tool === tool);
    }
    this.#part("help").textContent = TOOLS[tool].help ?? this.#part("help").dataset[tool];
    this.#draw();
  }

  #part(name) {
    return this.#root.querySelector(`[data-part="${name}"]`);
  }

  /** A named shape is drawn afresh for the board's new size, wrap or holes. */
  #shaped(position) {
    return this.#shape ? withShape(position, this.#shape) : position;
  }

  #edit(position, pressed = null) {
    this.set(this.#shaped(position), pressed);
  }

  /** Such as a solution half played. A tap then brings back the board as built, and edits nothing. */
  get #isShowingAnother() {
    return !isSame(this.view.position, this.position);
  }

  #use(cell) {
    // A drag that ends where it began also counts as a click.
    if (this.#stroke?.moved) return;
    if (this.#isShowingAnother) return this.#change(this.position);
    if (this.#tool === "lock") this.#toggleLock(cell);
    else this.#edit(TOOLS[this.#tool].apply(this.position, cell), cell);
  }

  #toggleLock(cell) {
    const { locks } = this;
    this.locks = locks.includes(cell) ? locks.filter((other) => other !== cell) : [...locks, cell];
  }

  #act(action) {
    // Drawn as black tokens, the locks turn with the board, and go when it is cleared.
    const locked = Position.blank(this.position.width, this.position.height).turn(...this.locks);
    this.set(ACTIONS[action](this.position));
    if (!["rotate", "mirror", "clear"].includes(action)) return;
    this.locks = ACTIONS[action](locked).tokens.flatMap((token, cell) => (token === "b" ? [cell] : []));
  }

  #resize() {
    this.#edit(edits.resized(this.position, Number(this.#part("width").value), Number(this.#part("height").value)));
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.position);
    this.#change(from.pop());
  }

  #change(position, pressed = null) {
    const isSameSize = position.width === this.position.width && position.height === this.position.height;
    if (!this.#locks.has(position)) this.#locks.set(position, isSameSize ? this.locks : []);
    this.position = position;
    this.#shape = shapeName(position, this.#shape);
    this.#draw(position, pressed);
    this.#onChange(position);
    this.#root.dispatchEvent(new Event("edited"));
  }

  /** Dragging a mouse spreads what the first cell became, as one edit. A finger scrolls instead. */
  #listenForStrokes() {
    const cellAt = (event) => Number(event.target.closest(".cell")?.dataset.cell ?? -1);
    this.view.element.addEventListener("pointerdown", (event) => {
      const start = cellAt(event);
      if (start < 0 || event.pointerType !== "mouse" || event.button || ["press", "lock"].includes(this.#tool)) return;
      if (this.#isShowingAnother) return;
      const position = TOOLS[this.#tool].apply(this.position, start);
      this.#stroke = { start, position, moved: false };
    });
    this.view.element.addEventListener("pointerover", (event) => {
      const [stroke, cell] = [this.#stroke, cellAt(event)];
      if (!stroke || !event.buttons || cell < 0 || cell === stroke.start) return;
      const token = stroke.position.tokens[stroke.start];
      // Painting passes over holes, and filling holes passes over tokens.
      const isHole = stroke.position.tokens[cell] === "_";
      if (token === "_" || isHole === (this.#tool === "hole")) stroke.position = stroke.position.with(cell, token);
      if (stroke.moved) this.#change(this.#shaped(stroke.position));
      else this.#edit(stroke.position);
      stroke.moved = true;
    });
    // A click bubbles here after the board has handled it; a drag off the board gives none.
    for (const type of ["click", "keydown"]) addEventListener(type, () => (this.#stroke = null));
    addEventListener("pointerdown", () => (this.#stroke = null), { capture: true });
  }

  #draw(shown = this.view.position ?? this.position, pressed = null) {
    const { width, height, wrap } = this.position;
    const dense = Math.max(width, height) >= DENSE_FROM;
    this.view.show(shown, pressed);
    this.view.mark("locked", this.locks);
    this.#part("width").value = width;
    this.#part("height").value = height;
    Object.assign(this.#part("wrap"), { checked: wrap, disabled: !this.#shape });
    this.#part("shape").value = this.#shape ?? "";
    this.#part("own-shapes").hidden = this.#part("shapes").hidden = Boolean(this.#shape);
    this.#part("zoom").closest("label").hidden = !dense;
    this.#root.classList.toggle("dense", dense);
    this.#root.classList.toggle("zoomed", dense && this.#part("zoom").checked);
    for (const [action, positions] of [["undo", this.#past], ["redo", this.#future]]) {
      this.#root.querySelector(`[data-action="${action}"]`).setAttribute("aria-disabled", !positions.length);
    }
  }
}
