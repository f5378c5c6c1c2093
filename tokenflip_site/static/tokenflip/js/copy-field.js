// A read-only field with a Copy button. It says "Copied" only when the text really was.
import { gettext } from "./wording.js";

for (const field of document.querySelectorAll("[data-copy]")) {
  const input = field.querySelector("input, textarea");
  const button = field.querySelector("button");
  const status = field.querySelector('[role="status"]');

  input.addEventListener("focus", () => input.select());
  button.hidden = false;
  // Several lines are shown only if they must be copied by hand.
  input.hidden = input.matches("textarea");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(input.value);
      status.textContent = gettext("Copied.");
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse the use of one.
      input.hidden = false;
      input.focus();
      input.select();
      status.textContent = gettext("Selected. Copy it with your keyboard or menu.");
    }
  });
}
