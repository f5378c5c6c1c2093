// What the solver says of the board: par, or the proof that there is none and a way to mend it.
import { byId, enable, onClick } from "../dom.js";
import { counted, presses } from "../wording.js";
import { Coaching } from "./coaching.js";
import { Playback } from "./playback.js";

const NAMED_REPAIRS = 3;
const SPELLED_OUT_POWERS = 32;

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
    if (par === 0) return this.#say("All white", "Make some tokens black, or try Scramble.");
    const solutions = countSolutions(analysis.quiet_patterns);
    if (proven) this.#say(`Par ${par}`, `Fewest moves · ${solutions} · rated ${difficulty}`, "solution");
    else this.#say(`Solvable in ${presses(par)}`, `There may be a shorter way: ${solutions} are too many to check.`, "solution");
    enable(byId("coach"), proven);
    this.#playback.load(this.#editor.position, cells);
  }

  fail(error) {
    if (error.code === "open_daily") this.#say("No spoilers", error.message, "to-daily");
    else if (error.isTemporary) this.#say("No answer yet", error.message, "retry");
    else this.#say("No answer", error.message);
  }

  #showProof({ witness, repair }) {
    const { position, view } = this.#editor;
    const black = witness.filter((cell) => position.tokens[cell] === "b").length;
    this.#say("Unsolvable", "No presses make it all white.", "proof");
    byId("witness").textContent =
      `Every press flips an even number of the ${counted(witness.length, "token")} on red squares, ` +
      `and ${black} of them ${black === 1 ? "is" : "are"} black: an odd number, which can never come down to zero.`;
    const where = repair.length > NAMED_REPAIRS ? "" : ` (${repair.map((cell) => position.name(cell)).join("; ")})`;
    byId("repair-offer").textContent = `Flipping the ${repair.length > 1 ? `${repair.length} tokens` : "token"} with a gold dot${where} makes it solvable.`;
    view.mark("flagged", witness, "on red");
    view.mark("pencilled", repair, "flip to repair");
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

function countSolutions(quietPatterns) {
  if (quietPatterns <= SPELLED_OUT_POWERS) return counted(2 ** quietPatterns, "solution");
  const raised = [...String(quietPatterns)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");
  return `2${raised} solutions`;
}
