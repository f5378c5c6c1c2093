// What the server says of a draft: its figures, or why it cannot be saved and how to mend it.
import { byId } from "../dom.js";
const tokens = (count) => (count === 1 ? "token" : `${count} tokens`);

const UNSOLVABLE =
  "No presses turn this board all white. Every press turns an even number of the outlined tokens, yet an odd number of them are black, so one always stays black.";
const BLANK = "Turn some tokens to begin. An all-white board is already solved, so it cannot be saved.";
const EXAMPLE = "The site shows this board as an example. It can be saved, but never be a daily.";

export function showVerdict(answer, editor) {
  const { par, solutions, difficulty, cells, witness, repair, proven } = answer.analysis ?? {};
  const hasPar = Boolean(par && proven);
  byId("draft-par").textContent = hasPar ? par : "–";
  byId("draft-solutions").textContent = hasPar ? solutions.toLocaleString("en") : "–";
  byId("draft-difficulty").textContent = difficulty ? difficulty[0].toUpperCase() + difficulty.slice(1) : "–";
  byId("draft-technique").textContent = answer.technique ?? "–";
  byId("draft-twist").textContent = answer.twist || "None";
  explain(answer);

  editor.view.mark("flagged", witness ?? [], "in the witness");
  editor.view.annotate((repair ?? []).map((cell) => [cell, "↻"]));
  const markSolution = () =>
    editor.view.mark("pencilled", byId("show-solution").checked ? (cells ?? []) : [], "in the solution");
  byId("show-solution").onchange = markSolution;
  markSolution();

  Object.assign(byId("repair"), {
    hidden: !repair,
    disabled: false,
    textContent: repair ? `Repair it: turn the ${tokens(repair.length)} marked ↻` : "",
    onclick: () => editor.set(editor.position.turn(...repair)),
  });
}

function explain({ code, refusal, twin_url: twinUrl, is_example: isExample }) {
  const verdict = byId("verdict");
  const words = { already_solved: BLANK, unsolvable: UNSOLVABLE }[code] ?? refusal ?? (isExample ? EXAMPLE : "");
  verdict.hidden = !words;
  verdict.classList.toggle("warning", Boolean(refusal) && code !== "already_solved");
  verdict.firstElementChild.textContent = words;
  Object.assign(verdict.lastElementChild, { hidden: !twinUrl, href: twinUrl ?? "" });
}
