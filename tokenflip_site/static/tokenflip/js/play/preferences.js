// @ts-check
// The switches of partials/play_preferences.html.
import { load, PREFIX, save, watch } from "../storage.js";
import { giveFeedback } from "./feedback.js";

for (const box of document.querySelectorAll("input")) {
  const key = box.dataset.preference;
  if (!key) continue;
  const draw = () => {
    box.checked = Boolean(load(key));
  };
  box.addEventListener("change", () => {
    save(key, box.checked || null);
    // The browser tells only the other tabs, and a game in this one is watching too.
    dispatchEvent(new StorageEvent("storage", { key: PREFIX + key }));
    if (box.checked && (key === "sound" || key === "vibration")) giveFeedback("solved");
  });
  watch(key, draw);
  draw();
  if (key === "vibration" && !navigator.vibrate) box.closest("label")?.remove();
}
