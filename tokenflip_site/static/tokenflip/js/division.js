// @ts-check
// The division's page: the week's end in the reader's own time zone, and a cheer for going up.
import { celebrate } from "./play/celebration.js";
import { formatMoment } from "./wording.js";

for (const time of document.querySelectorAll("time")) {
  if (!("weekdayTime" in time.dataset)) continue;
  const format = /** @type {const} */ ({ weekday: "long", hour: "numeric", minute: "2-digit" });
  time.textContent = formatMoment(time.dateTime, format);
}

const promotion = document.querySelector("[data-celebrate]");
if (promotion instanceof HTMLElement) celebrate(promotion, "par");
