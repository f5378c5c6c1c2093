// @ts-check
// Keeps the text pasted into the import through a reload or a fresh sign-in.
import { load, save } from "../storage.js";

const holder = /** @type {HTMLElement} */ (document.querySelector("[data-pasted-by]"));
const key = `pasted-${holder.dataset.pastedBy}`;
const field = holder.querySelector("textarea");

if (field) {
  field.value ||= load(key) ?? "";
  field.addEventListener("input", () => save(key, field.value || null));
} else {
  // This is the preview, so the site has the text now.
  save(key, null);
}
