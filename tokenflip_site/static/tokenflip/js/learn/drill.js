// @ts-check
// A drill: the daily's own game, with the lesson's coach beside it.

import { ApiError, post } from "../api.js";
import { CoachLine } from "../coach-line.js";
import { byId, shieldFromDoubleTap } from "../dom.js";
import { Game } from "../play/game.js";
import { gettext, ngettext } from "../wording.js";
import { advise } from "./advice.js";
import { drawButtons } from "./buttons.js";
import { inTurn, learner, showTrouble } from "./progress.js";
import { bySight } from "./sight-hint.js";

/** @typedef {import("./advice.js").Drill} Dealt */
/** @typedef {import("./buttons.js").Action} Action */

export class Drill {
  #root = byId("drill");
  #isOpen = true;
  /** @type {Game | null} */
  #game = null;
  /** @type {CoachLine | null} */
  #line = null;

  /**
   * @param {{slug: string, number: number, isLast: boolean, onPass: () => Action}} options
   * `onPass` gives the way on.
   */
  constructor(options) {
    this.options = options;
    this.#deal();
  }

  dispose() {
    this.#isOpen = false;
    this.#unmount();
  }

  #unmount() {
    this.#line?.dispose();
    this.#line = null;
    this.#game?.dispose();
    this.#root.classList.remove("slipped");
    byId("fixes").hidden = true;
  }

  /** @param {{after?: string, new_board?: boolean}} [again] */
  async #deal(again = {}) {
    const { slug, number } = this.options;
    // The button that asked is about to go. A finger needs no focus, which would look like a hint.
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    this.#unmount();
    this.#root.dataset.phase = "intro";
    this.#say(gettext("Making a board for you…"));
    try {
      const dealt = await inTurn(() =>
        post(`lessons/${slug}/drills/`, { account: learner.account, number, ...again }),
      );
      if (!this.#isOpen) return;
      this.#mount(dealt);
      if (byKeyboard) this.#game?.board.focus();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!this.#isOpen) return;
      if (error.code === "other_player") showTrouble("unsaved-signed-out");
      this.#say(error.message, "wrong", [
        { label: gettext("Try again"), action: () => this.#deal(again), isMain: true },
      ]);
    }
  }

  /** @param {Dealt} dealt */
  #mount(dealt) {
    const game = new Game(this.#root, dealt.attempt, { stake: null, help: dealt.help !== false });
    this.#game = game;
    shieldFromDoubleTap(this.#root);
    game.addEventListener("change", () => this.#coach(game, dealt));
    game.addEventListener("ended", () => this.#end(game, dealt));
    game.pencil.switch(dealt.in_pencil || game.pencil.isOn);
    if (dealt.by_sight) {
      const { start, sync } = game;
      game.rewordHint = (hint) =>
        bySight(hint, start.press(...sync.presses), dealt.solution, sync.presses);
    }
  }

  /**
   * @param {Game} game
   * @param {Dealt} dealt
   */
  #coach(game, dealt) {
    if (!game.canPress) return;
    const { start, sync, pencil, board } = game;
    const play = {
      start,
      presses: sync.presses,
      marks: pencil.cells("press"),
      hasGuess: pencil.depth > 0,
      isLast: this.options.isLast,
    };
    const { text, isWrong, slipped = false, band = [], clue = [], applying } = advise(dealt, play);
    if (slipped !== this.#root.classList.contains("slipped"))
      shieldFromDoubleTap(byId("drill-buttons"));
    this.#root.classList.toggle("slipped", slipped);
    this.#say(text, isWrong ? "wrong" : "", slipped ? this.#waysToRetry(dealt) : []);
    drawFixes(applying ? dealt.rules : [], applying ?? [], start.width);
    // A hint's lights come first, unless the learner needs to be shown a mistake.
    if (Object.keys(game.hintMarks).length && !(isWrong && game.parts.get("hint-card").hidden))
      return;
    board.mark("band", band, gettext("highlighted"));
    board.mark("clue", clue, gettext("ringed"));
  }

  /**
   * @param {Game} game
   * @param {Dealt} dealt
   */
  #end(game, dealt) {
    const { state, score, par } = game.sync.saved;
    const [newBoard, tryAgain] = this.#waysToRetry(dealt);
    this.#root.dataset.phase = "ended";
    this.#root.classList.remove("slipped");
    byId("fixes").hidden = true;
    shieldFromDoubleTap(this.#root);
    if (state === "solved" && (score === par || dealt.slip === null)) {
      const text =
        score === par
          ? gettext("Solved at par. This drill is done.")
          : ngettext(
              "Solved in %(count)s move. This drill is done.",
              "Solved in %(count)s moves. This drill is done.",
              score,
            );
      this.#say(text, "won", [newBoard, this.options.onPass()]);
    } else if (state === "solved") {
      this.#say(
        // Translators: Both numbers count moves.
        ngettext(
          "Solved in %(count)s, but par is %(par)s. Now that you know the presses, go for par.",
          "Solved in %(count)s, but par is %(par)s. Now that you know the presses, go for par.",
          score,
          { par },
        ),
        "",
        [newBoard, tryAgain],
      );
    } else {
      const watch = { label: gettext("Show me how"), action: () => this.#showLine(game, dealt) };
      this.#say(gettext("The coach can show you this board, step by step."), "", [
        newBoard,
        watch,
        tryAgain,
      ]);
      // Giving up has just promised the solution.
      if (game.wasPlaying && !this.#line) return watch.action();
    }
    [...byId("drill-buttons").querySelectorAll("button")].at(-1)?.focus({ preventScroll: true });
  }

  /**
   * @param {Game} game
   * @param {Dealt} dealt
   */
  #showLine(game, dealt) {
    byId("drill-coach").hidden = byId("drill-buttons").hidden = true;
    const onClose = () => this.#end(game, dealt);
    this.#line = new CoachLine(byId("drill-line"), {
      view: game.board,
      start: game.start,
      steps: dealt.line,
      onClose,
    });
    shieldFromDoubleTap(this.#root);
    this.#line.focus();
  }

  /**
   * @param {Dealt} dealt
   * @returns {Action[]}
   */
  #waysToRetry({ attempt }) {
    return [
      {
        label: gettext("New board"),
        action: () => this.#deal({ after: attempt.id, new_board: true }),
      },
      {
        label: gettext("Try again"),
        action: () => this.#deal({ after: attempt.id }),
        isMain: true,
      },
    ];
  }

  /**
   * @param {string} text
   * @param {"" | "wrong" | "won"} [mood]
   * @param {Action[]} [actions]
   */
  #say(text, mood = "", actions = []) {
    Object.assign(byId("drill-coach"), { className: `says ${mood}`, hidden: false });
    // A status that is written again is read out again, and new buttons would lose a tap.
    if (byId("drill-text").textContent === text && byId("drill-buttons").hidden === !actions.length)
      return;
    byId("drill-text").textContent = text;
    drawButtons(byId("drill-buttons"), actions);
  }
}

/**
 * The sure method's table, by column. With no rules it is hidden.
 * @param {import("./advice.js").Rule[]} rules
 * @param {import("./advice.js").Rule[]} applying
 * @param {number} width
 */
function drawFixes(rules, applying, width) {
  const table = /** @type {HTMLTableElement} */ (byId("fixes"));
  table.hidden = !rules.length;
  for (const cell of table.querySelectorAll("td")) cell.remove();
  for (const rule of rules) {
    [[rule.token], rule.presses].forEach((cells, row) => {
      const textContent = cells.map((cell) => (cell % width) + 1).join(", ");
      Object.assign(table.rows[row].insertCell(), {
        textContent,
        className: applying.includes(rule) ? "applies" : "",
      });
    });
  }
}
