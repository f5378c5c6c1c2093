// @ts-check
// Keeps a form's unsaved fields in its tab until they are saved or discarded. See desk/draft.html.
import { byId } from "../dom.js";
import { load, save } from "../storage.js";

/** @typedef {Record<string, string[]>} Values */

const notice = byId("draft-kept");
const { key = "", form: formId = "", fields = "" } = notice.dataset;
const form = /** @type {HTMLFormElement | null} */ (document.getElementById(formId));
// The page shows what was sent and not saved, which is newer than any draft.
const wasSent = "sent" in notice.dataset;

// Each group is kept whole, with the hidden value that it started from, for the check for conflicts.
/** @type {Record<string, {edited: string[], startedFrom: string}>} */
const COMPOUNDS = {
  board: { edited: ["board", "black", "wrap", "shapes"], startedFrom: "seen" },
  "new-pack": { edited: ["title", "description", "batch"], startedFrom: "newest" },
};
const groups = fields
  .split(" ")
  .map((name) => COMPOUNDS[name] ?? { edited: [name], startedFrom: `initial-${name}` });

const controls = () => /** @type {HTMLInputElement[]} */ ([...(form?.elements ?? [])]);
const inputsOf = (/** @type {string} */ name) => controls().filter((one) => one.name === name);
const isTick = (/** @type {HTMLInputElement} */ input) => input.type === "checkbox";

/** @param {string} name */
const valuesOf = (name) =>
  inputsOf(name)
    .filter((input) => !isTick(input) || input.checked)
    .map((input) => input.value);

/** As the server sent them, since an edit may be quicker than this script. @param {string} name */
const defaultsOf = (name) =>
  inputsOf(name)
    .filter((input) => !isTick(input) || input.defaultChecked)
    .map((input) => (isTick(input) ? input.value : (input.defaultValue ?? input.value)));

// A page may lack a group's fields, and must leave its draft for one that has them.
const editable = groups.filter(({ edited }) => inputsOf(edited[0]).length);
/** @type {Values} */
const asOpened = Object.fromEntries(
  editable.flatMap(({ edited }) => edited).map((name) => [name, defaultsOf(name)]),
);

/** @param {string[]} names @param {Values} values */
const differs = (names, values) =>
  names.some((name) => name in values && `${values[name]}` !== `${asOpened[name]}`);

function keepTyped() {
  const draft = load(key) ?? {};
  for (const { edited, startedFrom } of editable) {
    const names = [...edited, startedFrom];
    const values = Object.fromEntries(names.map((name) => [name, valuesOf(name)]));
    if (wasSent || differs(edited, values)) Object.assign(draft, values);
    else for (const name of names) delete draft[name];
  }
  save(key, Object.keys(draft).length ? draft : null);
}

/** @param {string} name @param {string[]} values */
function fill(name, values) {
  for (const input of inputsOf(name)) {
    if (isTick(input)) input.checked = values.includes(input.value);
    else input.value = values[0] ?? "";
  }
}

/** Ticks start from any number of values. @param {string} name @param {string[]} values */
function replaceHidden(name, values) {
  for (const input of inputsOf(name)) input.remove();
  for (const value of values)
    form?.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

function restore() {
  /** @type {Values} */
  const draft = load(key) ?? {};
  notice.hidden = !groups.some(({ edited }) => differs(edited, draft));
  for (const { edited, startedFrom } of editable.filter((group) => differs(group.edited, draft))) {
    for (const name of edited) fill(name, draft[name]);
    replaceHidden(startedFrom, draft[startedFrom]);
  }
  if (draft.board && !asOpened.board) {
    byId("stranded").hidden = false;
    byId("stranded").lastElementChild?.append(draft.board[0].trim().replaceAll("\n", " / "));
  }
  if (!notice.hidden) form?.dispatchEvent(new Event("restored"));
}

function discard() {
  save(key, null);
  location.replace(location.pathname + location.search);
}

if (!wasSent) restore();
keepTyped();
// A field may stand outside its form.
for (const type of ["input", "change"]) addEventListener(type, keepTyped);
for (const button of document.querySelectorAll("#discard, #take-theirs"))
  button.addEventListener("click", discard);
