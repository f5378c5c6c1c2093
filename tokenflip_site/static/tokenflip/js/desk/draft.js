// @ts-check
// Keeps a puzzle's unsaved board, title and author until they are saved or discarded.
// They are in sessionStorage, so each tab has its own and none overwrites another's.
import { PREFIX } from "../storage.js";

/** @typedef {Record<string, string>} Values */

// Each group is kept whole, with the stored value that it started from, for the check for conflicts.
const GROUPS = [
  { edited: ["board", "black", "wrap", "shapes"], startedFrom: "seen" },
  { edited: ["title"], startedFrom: "initial-title" },
  { edited: ["author"], startedFrom: "initial-author" },
];
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#puzzle-form"));
const notice = byId("draft-kept");
const key = notice.dataset.key ?? "";
const wasRefused = "refused" in notice.dataset;

/** @param {string} name */
const field = (name) =>
  /** @type {HTMLInputElement | null | undefined} */ (form?.elements.namedItem(name));

/** @param {string[]} names @returns {Values} */
function valuesOf(names) {
  return Object.fromEntries(
    names.flatMap((name) => (field(name) ? [[name, field(name)?.value ?? ""]] : [])),
  );
}

/** @returns {Values} */
function read() {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} name @param {Values} draft */
function write(name, draft) {
  try {
    if (Object.keys(draft).length) sessionStorage.setItem(PREFIX + name, JSON.stringify(draft));
    else sessionStorage.removeItem(PREFIX + name);
  } catch {
    // Where storage is blocked, the page works without drafts.
  }
}

for (const message of document.querySelectorAll("[data-about]"))
  write(message.getAttribute("data-about") ?? "", {});

const asOpened = valuesOf(GROUPS.flatMap((group) => group.edited));

/** @param {string[]} names @param {Values} values */
const differs = (names, values) =>
  names.some((name) => name in values && values[name] !== asOpened[name]);

function keep() {
  const draft = read();
  for (const { edited, startedFrom } of GROUPS) {
    const values = valuesOf([...edited, startedFrom]);
    if (wasRefused || differs(edited, values)) Object.assign(draft, values);
    else for (const name of Object.keys(values)) delete draft[name];
  }
  write(key, draft);
}

function restore() {
  const draft = read();
  for (const { edited, startedFrom } of GROUPS.filter((group) => differs(group.edited, draft))) {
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
  write(key, {});
  location.replace(location.pathname + location.search);
}

if (!wasRefused) restore();
keep();
for (const type of ["input", "change"]) form?.addEventListener(type, keep);
for (const button of document.querySelectorAll("#discard, #take-theirs"))
  button.addEventListener("click", discard);
