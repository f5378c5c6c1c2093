// @ts-check
// Keeps a form's unsaved fields in its tab until they are saved or discarded. See desk/draft.html.
import { keep, kept } from "./tab-storage.js";

/** @typedef {Record<string, string>} Values */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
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

/** @param {string} name */
const field = (name) =>
  /** @type {HTMLInputElement | null | undefined} */ (form?.elements.namedItem(name));

/** @param {string[]} names @returns {Values} */
function valuesOf(names) {
  return Object.fromEntries(
    names.flatMap((name) => (field(name) ? [[name, field(name)?.value ?? ""]] : [])),
  );
}

// As the server sent them, since an edit may be quicker than this script. A select has no default.
const asOpened = Object.fromEntries(
  groups
    .flatMap((group) => group.edited)
    .map((name) => [name, field(name)?.defaultValue ?? field(name)?.value]),
);

/** @param {string[]} names @param {Values} values */
const differs = (names, values) =>
  names.some((name) => name in values && values[name] !== asOpened[name]);

function keepTyped() {
  const draft = kept(key) ?? {};
  for (const { edited, startedFrom } of groups) {
    const values = valuesOf([...edited, startedFrom]);
    if (wasSent || differs(edited, values)) Object.assign(draft, values);
    else for (const name of Object.keys(values)) delete draft[name];
  }
  keep(key, Object.keys(draft).length ? draft : null);
}

function restore() {
  const draft = kept(key) ?? {};
  for (const { edited, startedFrom } of groups.filter((group) => differs(group.edited, draft))) {
    notice.hidden = false;
    for (const name of [...edited, startedFrom]) {
      const input = field(name);
      if (input && name in draft) input.value = draft[name];
    }
  }
  if (draft.board && !field("board")) {
    byId("stranded").hidden = false;
    byId("stranded").lastElementChild?.append(draft.board.trim().replaceAll("\n", " / "));
  }
  if (!notice.hidden) form?.dispatchEvent(new Event("restored"));
}

function discard() {
  keep(key, null);
  location.replace(location.pathname + location.search);
}

if (!wasSent) restore();
keepTyped();
// A field may stand outside its form.
for (const type of ["input", "change"]) addEventListener(type, keepTyped);
for (const button of document.querySelectorAll("#discard, #take-theirs"))
  button.addEventListener("click", discard);
