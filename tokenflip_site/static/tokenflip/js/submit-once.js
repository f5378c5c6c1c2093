// A double tap must not send a form twice: the page would show only the second answer, such as
// "that name is taken". Loading this module is enough.

// A download or a stopped request leaves the page in place, so the form comes back by itself.
const PATIENCE_MS = 15000;
const sentAt = new Map();

// On the window, so that it hears last, after any script that handles a form itself.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp - sentAt.get(form) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});
addEventListener("input", (event) => sentAt.delete(event.target.form));
addEventListener("pageshow", () => sentAt.clear());
