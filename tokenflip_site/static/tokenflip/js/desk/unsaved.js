// Schedule, Approve and the rest reload the page, which would drop a title that was just typed.
const form = document.getElementById("puzzle-form");

document.getElementById("stored")?.addEventListener("submit", (event) => {
  const credits = form ? [form.elements.title, form.elements.author, form.elements.note] : [];
  if (credits.every((field) => field.value === field.defaultValue)) return;
  event.preventDefault();
  document.getElementById("save-first").hidden = false;
  document.getElementById("save").focus();
});
