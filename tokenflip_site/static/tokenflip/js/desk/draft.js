// @ts-check
// Keeps a form's unsaved fields in its tab until they are saved or discarded. See desk/draft.html.
import { byId } from "../dom.js";
import { load, save } from "../storage.js";

/** @typedef {Record<string, string[]>} Values */

const notice = byId("draft-kept");
const { key = "" } = notice.dataset;
// The server marks each field with the name of the hidden value that it started from.
const marked = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-draft]")]);
const form = marked[0]?.form;
// The page shows what was sent and not saved, which is newer than any draft.
const wasSent = marked.some((input) => "sent" in input.dataset);

// Fields are kept and restored with that value, so the server can tell what others changed since.
const groups = [...new Set(marked.map((input) => input.dataset.draft ?? ""))].map((startedFrom) => {
  const inputs = marked.filter((input) => input.dataset.draft === startedFrom);
  return { startedFrom, edited: [...new Set(inputs.map((input) => input.name))] };
});

const controls = () => /** @type {HTMLInputElement[]} */ ([...(form?.elements ?? [])]);
const inputsOf = (/** @type {string} */ name) => controls().filter((one) => one.name === name);
const isTick = (/** @type {HTMLInputElement} */ input) => input.type === "checkbox";

/** @param {string} name */
const valuesOf = (name) =>
  inputsOf(name)
    .filter((input) => !isTick(input) || input.checked)
    .map((input) => input.value);

/** @param {Element} select */
const defaultOption = (select) =>
  (select.querySelector("option[selected]") ?? select.querySelector("option"))?.getAttribute(
    "value",
  ) ?? "";

/** As the server sent them, since an edit may be quicker than this script. @param {string} name */
const defaultsOf = (name) =>
  inputsOf(name)
    .filter((input) => !isTick(input) || input.defaultChecked)
    .map((input) => (isTick(input) ? input.value : (input.defaultValue ?? defaultOption(input))));

/** @type {Values} */
const asOpened = Object.fromEntries(
  groups.flatMap(({ edited }) => edited).map((name) => [name, defaultsOf(name)]),
);

/** @param {string[]} names @param {Values} values */
const differs = (names, values) =>
  names.some((name) => name in values && `${values[name]}` !== `${asOpened[name]}`);

function keepTyped() {
  const draft = load(key) ?? {};
  for (const { edited, startedFrom } of groups) {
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
    input.closest("details")?.setAttribute("open", "");
  }
}

/** Ticks start from any number of values. @param {string} name @param {string[]} values */
function replaceHidden(name, values) {
  for (const input of inputsOf(name)) input.remove();
  const hidden = { type: "hidden", autocomplete: "off", name };
  for (const value of values)
    form?.append(Object.assign(document.createElement("input"), hidden, { value }));
}

function restore() {
  /** @type {Values} */
  const draft = load(key) ?? {};
  for (const { edited, startedFrom } of groups.filter((group) => differs(group.edited, draft))) {
    notice.hidden = false;
    for (const name of edited) fill(name, draft[name]);
    replaceHidden(startedFrom, draft[startedFrom]);
  }
  if (draft.board && !asOpened.board) {
    notice.hidden = false;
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
if (form) {
  keepTyped();
  // A field may stand outside its form.
  for (const type of ["input", "change"]) addEventListener(type, keepTyped);
}
for (const button of document.querySelectorAll("#discard, #take-theirs"))
  button.addEventListener("click", discard);
