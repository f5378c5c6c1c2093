// What every lesson has: a live board, a coach, Start again and Show me.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { gettext } from "../wording.js";

const DEMONSTRATION_MS = 550;

/** A lesson defines `begin()`, `press(cell)` and `nextPress()`, which is undefined once there is none. */
export class Lesson {
  #timer = null;
  #offer = null;
  #onDone;

  constructor(section, material, onDone) {
    this.section = section;
    this.material = material;
    this.#onDone = onDone;
    this.view = new BoardView(this.part("board"), {
      label: section.querySelector("h1").textContent,
      onPress: (cell) => this.byHand(() => this.press(cell)),
    });
    this.part("reset").addEventListener("click", () => this.restart());
    this.part("onward").addEventListener("click", () => this.#goOn());
  }

  get position() {
    return this.view.position;
  }

  part(name) {
    return this.section.querySelector(`[data-part="${name}"]`);
  }

  restart() {
    this.byHand(() => this.begin());
  }

  /** The learner takes over from any demonstration. */
  byHand(action) {
    this.#stop();
    this.offer(null);
    action();
  }

  load(board = this.material) {
    /** The cells pressed an odd number of times. */
    this.pressed = new Set();
    this.moves = 0;
    this.view.show(new Position(board));
  }

  play(cell) {
    this.pressed = differing(this.pressed, [cell]);
    this.moves++;
    this.view.show(this.position.press(cell), cell);
  }

  say(text) {
    this.part("coach").textContent = text;
  }

  /** Puts the next thing to do in the place of Show me. */
  offer(label, action = null) {
    this.#offer = action;
    this.part("onward").textContent = label ?? gettext("Show me");
    this.part("onward").classList.toggle("primary", Boolean(action));
  }

  finish(text) {
    this.say(text);
    this.offer(this.section.dataset.nextLabel || gettext("Next lesson"), () => location.assign(this.section.dataset.next));
    this.#onDone();
  }

  #goOn() {
    if (this.#offer) return this.byHand(this.#offer);
    if (this.#timer) return this.byHand(() => {});
    this.part("onward").textContent = gettext("Pause");
    this.#timer = setInterval(() => this.#demonstrate(), DEMONSTRATION_MS);
    this.#demonstrate();
  }

  #demonstrate() {
    const cell = this.nextPress();
    if (cell === undefined) return this.restart();
    this.press(cell);
    if (this.#offer) this.#stop();
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }
}

/** The cells that are in an odd number of these sets: presses add up this way, since two cancel. */
export function differing(...sets) {
  const odd = new Set();
  for (const cell of sets.flatMap((set) => [...set])) odd.delete(cell) || odd.add(cell);
  return odd;
}

export function create(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  if (tag === "button") made.type = "button";
  made.append(...children);
  return made;
}

/** Fills a list with {text, lit, current, spoken}, where `spoken` says in words what `lit` shows. */
export function drawChips(list, chips) {
  list.replaceChildren(
    ...chips.map(({ text, lit, current, spoken }) => {
      const chip = create("li", lit ? "lit" : "", text);
      chip.classList.toggle("current", Boolean(current));
      if (lit && spoken) chip.append(create("span", "visually-hidden", `, ${spoken}`));
      return chip;
    }),
  );
}
