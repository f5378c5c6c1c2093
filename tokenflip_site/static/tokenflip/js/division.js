// @ts-check
// The division's page: the week's end in the reader's own time zone, and a cheer for going up.
import { celebrate } from "./play/celebration.js";

for (const time of document.querySelectorAll("time")) {
  if (!("weekdayTime" in time.dataset)) continue;
  const format = /** @type {const} */ ({ weekday: "long", hour: "numeric", minute: "2-digit" });
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
}

const promotion = document.querySelector("[data-celebrate]");
if (promotion instanceof HTMLElement) celebrate(promotion, "par");
