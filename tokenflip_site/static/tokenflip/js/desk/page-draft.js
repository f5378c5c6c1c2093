// @ts-check
// Keeps a page's unsaved text in this tab, through a reload, an ended sign-in or a failed save.
import { PREFIX } from "../storage.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("page-form"));
const notice = /** @type {HTMLElement} */ (document.getElementById("draft-kept"));
const text = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("text"));
// The stored text that the draft began from, for the check for conflicts.
const startedFrom = /** @type {HTMLInputElement} */ (form.elements.namedItem("initial-text"));
const key = PREFIX + form.dataset.key;

/** @param {string[] | null} draft */
function keep(draft) {
  try {
    if (draft) sessionStorage.setItem(key, JSON.stringify(draft));
    else sessionStorage.removeItem(key);
  } catch {
    // Where storage is blocked, the page works without drafts.
  }
}

function restore() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (!draft || draft[0] === text.value) return;
    [text.value, startedFrom.value] = draft;
    notice.hidden = false;
  } catch {
    // As above.
  }
}

const keepTyped = () => keep([text.value, startedFrom.value]);

if (document.querySelector(`[data-about="${form.dataset.key}"]`)) keep(null);
else if ("sent" in form.dataset) keepTyped();
else restore();
text.addEventListener("input", keepTyped);
notice.querySelector("button")?.addEventListener("click", () => {
  keep(null);
  location.replace(location.pathname);
});
