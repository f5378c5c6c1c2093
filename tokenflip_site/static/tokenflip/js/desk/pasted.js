// @ts-check
// Keeps the text pasted into the import through a reload or a fresh sign-in.
import { keep, kept } from "./tab-storage.js";

const holder = /** @type {HTMLElement} */ (document.querySelector("[data-pasted-by]"));
const key = `pasted-${holder.dataset.pastedBy}`;
const field = holder.querySelector("textarea");

if (field) {
  field.value ||= kept(key) ?? "";
  field.addEventListener("input", () => keep(key, field.value || null));
} else {
  // This is the preview, so the site has the text now.
  keep(key, null);
}
