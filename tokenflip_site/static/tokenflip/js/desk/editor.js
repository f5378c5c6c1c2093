// Keeps the drawn board and the form's text in step, and asks the server about each draft.
import { BoardEditor } from "../board-editor.js";
import { Position } from "../position.js";
import { showVerdict } from "./verdict.js";

const PAUSE_MS = 150;
const form = document.getElementById("puzzle-form");
const fields = form.elements;
const byId = (id) => document.getElementById(id);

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
    const answer = await fetch(form.dataset.checkUrl, { method: "POST", body: new FormData(form) })
      .then((response) => response.json())
      .catch(() => ({ code: "offline", refusal: "The board cannot be checked just now. Saving checks it too." }));
    if (question === latest) receive(answer);
  }, PAUSE_MS);
}

function receive(answer) {
  if (answer.position) {
    isFollowingText = true;
    editor.set(new Position(answer.position));
    isFollowingText = false;
  }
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
if (stored === null) ask();
