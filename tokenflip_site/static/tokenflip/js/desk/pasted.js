// @ts-check
// Keeps the text pasted into the import through a reload or a fresh sign-in.

const holder = /** @type {HTMLElement} */ (document.querySelector("[data-pasted-by]"));
const key = `tokenflip.pasted.${holder.dataset.pastedBy}`;
const field = holder.querySelector("textarea");

/** @param {string} text */
function keep(text) {
  try {
    sessionStorage.removeItem(key);
    if (text) sessionStorage.setItem(key, text);
  } catch {
    // Where storage is blocked or full, the page works without it.
  }
}

function kept() {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

if (field) {
  field.value ||= kept();
  field.addEventListener("input", () => keep(field.value));
} else {
  // This is the preview, so the site has the text now.
  keep("");
}

export {};
