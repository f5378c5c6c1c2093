// @ts-check
// The checkbox of play/controls_card.html.
import { load, save, watch } from "../storage.js";

/** @param {() => void} onChange */
export function offerConfirmedTaps(onChange) {
  const box = /** @type {HTMLInputElement} */ (document.getElementById("confirm-taps"));
  const draw = () => {
    box.checked = Boolean(load("confirm-taps"));
  };
  box.addEventListener("change", () => {
    save("confirm-taps", box.checked);
    onChange();
  });
  watch("confirm-taps", draw);
  draw();
}
