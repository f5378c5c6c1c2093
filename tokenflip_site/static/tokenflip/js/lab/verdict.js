// What the solver says of the board: par, or the proof that there is none and a way to mend it.
import { byId, enable, onClick } from "../dom.js";
import { gettext, ngettext } from "../wording.js";
import { Coaching } from "./coaching.js";
import { Playback } from "./playback.js";

const NAMED_REPAIRS = 3;
const SPELLED_OUT_POWERS = 32;
const RATED = {
  // Translators: how hard a board is.
  easy: gettext("rated easy"),
  medium: gettext("rated medium"),
  hard: gettext("rated hard"),
  expert: gettext("rated expert"),
};

export class Verdict {
  #editor;
  #playback;
  #coaching;
  #repair = [];

  constructor(editor) {
    this.#editor = editor;
    this.#playback = new Playback(editor.view);
    this.#coaching = new Coaching(editor, () => this.#playback.rewind());
    onClick(byId("repair"), () => {
      editor.set(editor.position.turn(...this.#repair));
      // This button is about to go.
      editor.view.focus();
    });
  }

  /** The board has changed, so nothing on show applies to it. */
  wait() {
    byId("verdict").setAttribute("aria-busy", true);
    enable(byId("repair"), false);
    enable(byId("coach"), false);
    this.#coaching.close();
    this.#playback.clear();
    this.#editor.view.mark("flagged", []);
    this.#editor.view.mark("pencilled", []);
  }

  show(analysis) {
    const { solvable, par, proven, cells, difficulty } = analysis;
    if (!solvable) return this.#showProof(analysis);
    if (par === 0) return this.#say(gettext("All white"), gettext("Make some tokens black, or try Scramble."));
    const solutions = countSolutions(analysis.quiet_patterns);
    if (proven) this.#say(gettext("Par %(par)s", { par }), [gettext("Fewest moves"), solutions, RATED[difficulty]].join(" · "), "solution");
    else this.#say(ngettext("Solvable in %(count)s press", "Solvable in %(count)s presses", par),
      // Translators: solutions is such as "65,536 solutions".
      gettext("There may be a shorter way: %(solutions)s are too many to check.", { solutions }), "solution");
    enable(byId("coach"), proven);
    this.#playback.load(this.#editor.position, cells);
  }

  fail(error) {
    if (error.code === "open_daily") this.#say(gettext("No spoilers"), error.message, "to-daily");
    else if (error.isTemporary) this.#say(gettext("No answer yet"), error.message, "retry");
    else this.#say(gettext("No answer"), error.message);
  }

  #showProof({ witness, repair }) {
    const { position, view } = this.#editor;
    const black = witness.filter((cell) => position.tokens[cell] === "b").length;
    this.#say(gettext("Unsolvable"), gettext("No presses make it all white."), "proof");
    byId("witness").textContent = [
      ngettext("Every press flips an even number of the %(count)s token on red squares.", "Every press flips an even number of the %(count)s tokens on red squares.", witness.length),
      ngettext("%(count)s of them is black: an odd number, which can never come down to zero.", "%(count)s of them are black: an odd number, which can never come down to zero.", black),
    ].join(" ");
    byId("repair-offer").textContent = describeRepair(repair.map((cell) => position.name(cell)));
    // Translators: a screen reader says this of a token on the board.
    view.mark("flagged", witness, gettext("on red"));
    view.mark("pencilled", repair, gettext("flip to repair"));
    this.#repair = repair;
    enable(byId("repair"), true);
  }

  #say(headline, facts, part = null) {
    byId("headline").textContent = headline;
    byId("facts").textContent = facts;
    for (const id of ["solution", "proof", "retry", "to-daily"]) byId(id).hidden = id !== part;
    byId("verdict").setAttribute("aria-busy", false);
  }
}

function describeRepair(names) {
  const places = names.join("; ");
  if (names.length === 1) return gettext("Flipping the token with a gold dot (%(places)s) makes it solvable.", { places });
  if (names.length > NAMED_REPAIRS) return ngettext("Flipping the %(count)s token with a gold dot makes it solvable.", "Flipping the %(count)s tokens with a gold dot makes it solvable.", names.length);
  return ngettext("Flipping the %(count)s token with a gold dot (%(places)s) makes it solvable.", "Flipping the %(count)s tokens with a gold dot (%(places)s) makes it solvable.", names.length, { places });
}

function countSolutions(quietPatterns) {
  if (quietPatterns <= SPELLED_OUT_POWERS) return ngettext("%(count)s solution", "%(count)s solutions", 2 ** quietPatterns);
  const raised = [...String(quietPatterns)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");
  // Translators: power is a huge number, such as 2⁴⁰.
  return gettext("%(power)s solutions", { power: `2${raised}` });
}
