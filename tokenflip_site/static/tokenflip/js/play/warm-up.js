// @ts-check
// Small boards to try before the clock starts, with a line of coaching. Nothing is stored.
import { BoardView } from "../board.js";
import { Position } from "../position.js";
import { gettext } from "../wording.js";

/**
 * From puzzles/play/warm_ups.py.
 * @typedef {{position: any, solution: number[], advice: string}} WarmUpBoard
 */

export class WarmUp {
  /**
   * @param {HTMLElement} board
   * @param {HTMLElement} coach
   */
  constructor(board, coach) {
    this.view = new BoardView(board, { label: gettext("Warm-up board") });
    this.coach = coach;
  }

  /**
   * @param {WarmUpBoard} board
   * @param {{isGuided: boolean, praise: string, onSolved?: () => void}} how A guided board has
   *   its next press on gold.
   */
  play({ position, solution, advice }, { isGuided, praise, onSolved }) {
    const { view } = this;
    // A wrong press joins the presses that are needed, since pressing it again undoes it.
    const needed = new Set(solution);
    let shown = new Position(position);

    /** @type {(text: string, gold: number[], turned?: number[]) => void} */
    const say = (text, gold, turned = []) => {
      this.coach.textContent = text;
      view.mark("suggested", gold, gettext("press this next"));
      view.mark("band", turned, gettext("flipped by this press"));
    };
    /** @param {string} text */
    const guide = (text) => {
      const [next] = needed;
      if (isGuided) say(text, [next], shown.reach(next));
      else say(advice, []);
    };
    /** @param {number} cell */
    const press = (cell) => {
      const helped = needed.delete(cell);
      if (!helped) needed.add(cell);
      shown = shown.press(cell);
      if (shown.isSolved) view.onPress = null;
      view.show(shown, cell);
      if (shown.isSolved) {
        say(praise, []);
        onSolved?.();
      } else if (!helped)
        say(gettext("That flipped the wrong tokens. Press it again to undo it."), [cell]);
      else if (needed.size === 1) guide(gettext("Good. One more press makes the rest white."));
      else guide(gettext("Good. Press the token on gold next."));
    };

    view.onPress = press;
    view.show(shown);
    guide(advice);
  }
}
