// @ts-check
// Make it easier, Fill this outline and letters, beside a BoardEditor. See partials/composer.html.
/** @import { BoardEditor } from "./board-editor.js" */
import { post } from "./api.js";
import { BoardView } from "./board.js";
import { byId, copyOf, enable, onClick, write } from "./dom.js";
import { boardBody } from "./play-board.js";
import { Position } from "./position.js";

/**
 * @typedef {"fit" | "fill"} Kind
 * @typedef {{ board: string[], par: number, difficulty: string, changed: number[], keep: number[], used: string[] }} Fit
 */

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {(parent: Element, selector: string) => HTMLElement} */
const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));
const chosenRecipe = () => find(byId("aim"), ":checked").dataset.recipe;

function showAim() {
  const recipe = chosenRecipe();
  byId("most-field").hidden = Boolean(recipe);
  byId("aimed-recipe").hidden = !recipe;
  write("aimed-recipe", recipe ?? "");
}

function aim() {
  const { value } = field("aim");
  if (chosenRecipe()) return { weekday: Number(value) };
  return { difficulty: value || null, par: field("most").valueAsNumber || null };
}

function freedoms() {
  const ticked = byId("composer").querySelectorAll("[data-freedom]:checked");
  return Object.fromEntries([...ticked].map((box) => [box.getAttribute("data-freedom"), true]));
}

/** @param {string} state One of the status line's data attributes. @param {string} [problem] */
function say(state, problem = "") {
  write("composer-status", problem || (byId("composer-status").dataset[state] ?? ""));
  byId("composer-status").classList.toggle("problem", Boolean(problem));
}

/** @param {Fit} fit @param {Kind} kind @param {Position} position */
function cardFor(fit, kind, position) {
  const card = copyOf("fit-template");
  const view = new BoardView(find(card, '[data-part="board"]'));
  view.show(position);
  view.mark("suggested", fit.changed);
  find(card, '[data-part="par"]').textContent = String(fit.par);
  find(card, '[data-part="changed"]').textContent = String(fit.changed.length);
  const facts = [kind, fit.difficulty, ...fit.used];
  for (const words of card.querySelectorAll("[data-when]"))
    if (!facts.includes(words.getAttribute("data-when") ?? "")) words.remove();
  return card;
}

class Composer {
  #editor;
  /** @type {Position | null} The board that the search, and so each offer, came from. */
  #drawing = null;
  /** @type {Map<Position, { fit: Fit, button: HTMLElement }>} */
  #offers = new Map();
  /** @type {Kind} */
  #kind = "fit";
  #lastRequest = "";
  #seed = 0;
  /** @type {symbol | null} The search whose answer is still wanted. */
  #awaited = null;

  /** @param {BoardEditor} editor */
  constructor(editor) {
    this.#editor = editor;
    onClick(byId("fit"), () => this.#search("fit"));
    onClick(byId("fill-outline"), () => this.#search("fill"));
    byId("editor").addEventListener("edited", () => this.#followEditor());
    say("idle");
  }

  /** @param {Kind} kind */
  async #search(kind) {
    if (!chosenRecipe() && !field("most").reportValidity()) return;
    this.#returnToDrawing();
    const { position, locks } = this.#editor;
    const latitude = kind === "fit" ? { keep: locks, ...freedoms() } : {};
    const body = { ...boardBody(position), ...aim(), ...latitude };
    // Asking the same again is asking for other boards.
    const request = JSON.stringify([kind, body]);
    this.#seed = request === this.#lastRequest ? this.#seed + 1 : 0;
    this.#lastRequest = request;
    this.#drawing = position;
    const search = Symbol();
    this.#await(search);
    say("searching");
    const { fits = [], notice } = await post(`lab/${kind}/`, { ...body, seed: this.#seed }).catch(
      (error) => ({ notice: error.message }),
    );
    if (search !== this.#awaited) return;
    this.#await(null);
    this.#offer(fits, kind);
    say(kind, notice);
    byId("fits").scrollIntoView({ block: "nearest" });
  }

  /** @param {symbol | null} search */
  #await(search) {
    this.#awaited = search;
    for (const id of ["fit", "fill-outline"]) enable(byId(id), !search);
    byId("fits").setAttribute("aria-busy", String(Boolean(search)));
  }

  /** @param {Fit[]} fits @param {Kind} kind */
  #offer(fits, kind) {
    this.#kind = kind;
    this.#offers.clear();
    const cards = fits.map((fit) => {
      const position = new Position(fit);
      const card = cardFor(fit, kind, position);
      this.#offers.set(position, { fit, button: find(card, "button.button") });
      card.addEventListener("click", () => this.#take(position, fit));
      return card;
    });
    byId("fits").replaceChildren(...cards);
    byId("fits").hidden = !cards.length;
  }

  /** @param {Position} position @param {Fit} fit */
  #take(position, fit) {
    if (this.#awaited || position === this.#editor.position) return;
    // So that one Undo brings the drawing back, however many offers were tried.
    if (this.#offers.has(this.#editor.position)) this.#editor.undo();
    this.#editor.set(position);
    this.#editor.locks = fit.keep;
    this.#showTaken(position);
  }

  /** A new search starts from the drawing, unless the offer that was taken has new locks. */
  #returnToDrawing() {
    const taken = this.#offers.get(this.#editor.position);
    if (taken && `${taken.fit.keep}` === `${this.#editor.locks}`) this.#editor.undo();
    else if (taken) this.#offer([], this.#kind);
  }

  #followEditor() {
    const { position } = this.#editor;
    const isCurrent = position === this.#drawing || this.#offers.has(position);
    if (isCurrent && !this.#awaited) return this.#showTaken(position);
    this.#drawing = null;
    this.#await(null);
    this.#offer([], this.#kind);
    say("idle");
  }

  /** @param {Position} position */
  #showTaken(position) {
    for (const [offered, { button }] of this.#offers)
      button.setAttribute("aria-pressed", String(offered === position));
    if (this.#offers.size) say(this.#offers.has(position) ? "taken" : this.#kind);
  }
}

/** @param {BoardEditor} editor */
async function drawLetters(editor) {
  try {
    editor.set(new Position(await post("lab/letters/", { text: field("letters").value })));
    editor.locks = [];
    write("letters-status", "");
    byId("board").scrollIntoView({ block: "nearest" });
  } catch (error) {
    write("letters-status", /** @type {Error} */ (error).message);
  }
}

/** @param {BoardEditor} editor */
export function offerComposing(editor) {
  new Composer(editor);
  byId("aim").addEventListener("change", showAim);
  showAim();
  onClick(byId("draw-letters"), () => drawLetters(editor));
  byId("letters").addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) drawLetters(editor);
  });
}
