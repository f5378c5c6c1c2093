// @ts-check
// What every admin page does about Back, reloading and narrow screens.
import "../shared-device.js";
import { save } from "../storage.js";
import "../untranslated.js";

const VERDICT_FORMS = "[data-verdict], #changelist-form";

let hasTyping = false;

// A message names the draft that has just been saved, which may be another page's.
for (const message of document.querySelectorAll("[data-about]"))
  save(message.getAttribute("data-about") ?? "", null);

// A page that answered a form is then fetched afresh, and the form is not sent a second time.
history.replaceState(history.state, "", location.href);

addEventListener("input", ({ target }) => {
  if (
    target instanceof Element &&
    target.matches("form:not([data-keeps-itself]) :not([data-draft])")
  )
    hasTyping = true;
});

// Enter in a field would press its form's first button, and a verdict needs its own.
addEventListener("keydown", (event) => {
  const { key, isComposing, target } = event;
  const isField = target instanceof HTMLInputElement && target.type !== "submit";
  if (key === "Enter" && !isComposing && isField && target.form?.matches(VERDICT_FORMS))
    event.preventDefault();
});

// The back-forward cache shows the page as it was left, whatever has been changed since.
addEventListener("pageshow", (event) => {
  if (event.persisted && !hasTyping) location.reload();
});
addEventListener("submit", () => {
  hasTyping = false;
});

// On a phone a list has no columns, so admin.css names each value by its column's heading.
const headings = [...document.querySelectorAll("#result_list thead th")].map(
  (cell) => cell.textContent?.trim() ?? "",
);
for (const cell of /** @type {NodeListOf<HTMLTableCellElement>} */ (
  document.querySelectorAll("#result_list td")
)) {
  if (cell.matches(".action-checkbox, .field-when, .field-subject, .field-change")) continue;
  cell.dataset.label = headings[cell.cellIndex].replace(/^\d+\s+/, "");
  cell.classList.toggle(
    "blank",
    !cell.children.length && /^-?$/.test(cell.textContent?.trim() ?? ""),
  );
}
