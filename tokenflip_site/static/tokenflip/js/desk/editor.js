// Keeps the drawn board and the form's text in step, and asks the server about each draft.
import { byId } from "../dom.js";
import { BoardEditor } from "../board-editor.js";
import { offerComposing } from "../composer.js";
import { Position } from "../position.js";
import { showVerdict } from "./verdict.js";

const PAUSE_MS = 150;
// So that an ended sign-in does not take the question for a form that was sent.
const JSON_ONLY = { Accept: "application/json" };
const form = document.getElementById("puzzle-form");
const fields = form.elements;

let latest = null;
let timer;
let isFollowingText = false;

const editor = new BoardEditor(byId("editor"), { position: positionInForm(), onChange: drawn });
const stored = "asStored" in byId("draft").dataset ? JSON.stringify(editor.position) : null;

/** The board that the page came with. Any other spelling is left for the server to read. */
function positionInForm() {
  const rows = fields.board.value.trim().split(/\s+/);
  const isPlain = rows.every((row) => /^[bw_]{2,10}$/.test(row) && row.length === rows[0].length);
  if (!isPlain || rows.length < 2 || rows.length > 10) return Position.blank(5, 5);
  const cellsOf = (shape) => shape.split(" ").filter(Boolean).map(Number);
  const shapes = fields.shapes.value ? fields.shapes.value.split(",").map(cellsOf) : null;
  return new Position({ board: rows, wrap: fields.wrap.value === "True", shapes });
}

function drawn(position) {
  fields.wrap.value = position.wrap ? "True" : "False";
  fields.shapes.value = position.shapes?.map((shape) => shape.join(" ")).join(",") ?? "";
  if (isFollowingText) return;
  fields.board.value = position.rows.join("\n");
  fields.black.value = "";
  form.dispatchEvent(new Event("change", { bubbles: true }));
  edited();
}

function edited() {
  for (const outdated of document.querySelectorAll("[data-about-board]")) outdated.remove();
  ask();
}

function ask() {
  // Answers can overtake each other, and only the last question's counts.
  const question = (latest = Symbol());
  clearTimeout(timer);
  showWhetherChanged();
  byId("draft").setAttribute("aria-busy", true);
  byId("repair").disabled = true;
  timer = setTimeout(async () => {
    const answer = await fetch(form.dataset.checkUrl, { method: "POST", body: new FormData(form), headers: JSON_ONLY })
      .then((response) => response.json())
      .catch(() => ({ code: "offline", refusal: "The board cannot be checked just now. Saving checks it too." }));
    if (question === latest) receive(answer);
  }, PAUSE_MS);
}

function followText(position) {
  isFollowingText = true;
  editor.set(position);
  isFollowingText = false;
}

function receive(answer) {
  if (answer.position) followText(new Position(answer.position));
  showWhetherChanged(!answer.position);
  if (answer.code === "bad_board") byId("black-field").hidden = false;
  byId("draft").setAttribute("aria-busy", false);
  showVerdict(answer, editor);
}

/** The stored puzzle's par and buttons would mislead beside a different board. */
function showWhetherChanged(isUnreadable = false) {
  const isChanged = isUnreadable || JSON.stringify(editor.position) !== stored;
  byId("draft").hidden = !isChanged;
  if (byId("stored")) byId("stored").hidden = isChanged;
}

fields.board.addEventListener("input", () => {
  fields.shapes.value = "";
  edited();
});
// A pasted board replaces the one that is there, wherever the caret is.
fields.board.addEventListener("paste", () => fields.board.select());
fields.black.addEventListener("input", edited);
form.addEventListener("restored", () => {
  const { wrap, shapes } = Object.fromEntries(new FormData(form));
  followText(positionInForm());
  // Until the server has read text in another spelling, the blank board stands in for it.
  [fields.wrap.value, fields.shapes.value] = [wrap, shapes];
  if (fields.black.value) byId("black-field").hidden = false;
  ask();
});
offerComposing(editor);
if (stored === null) ask();
