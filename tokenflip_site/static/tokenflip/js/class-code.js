// @ts-check
// A card's QR code leads to /class/#CODE. This takes the code out of the address, and sends it.
import { sendAll } from "./unsent.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("class-code"));
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("code"));

async function useScannedCode() {
  const code = location.hash.slice(1);
  if (!/^\w{4}-\w{4}-\w{4}$/.test(code)) return;
  history.replaceState(null, "", location.pathname);
  input.value = code;
  // A link alone must not sign a teacher out.
  if ("asksFirst" in form.dataset) return;
  // The last pupil may have walked away with presses unsent.
  await sendAll();
  form.requestSubmit();
}

useScannedCode();
addEventListener("hashchange", useScannedCode);
// Back must not show the next pupil this code.
addEventListener("pagehide", () => Object.assign(input, { value: "" }));
