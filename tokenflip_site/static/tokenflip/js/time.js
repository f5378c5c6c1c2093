// A device's clock can be wrong, so times are measured against the server's.
import { formatMoment, gettext, pgettext } from "./wording.js";

let skew = Date.parse(globalThis.document?.documentElement?.dataset.now) - Date.now() || 0;
// How far the device's clock is from one that cannot be set.
let drift = Date.now() - performance.now();

export function serverNow() {
  const jump = Date.now() - performance.now() - drift;
  if (Math.abs(jump) > 2000) {
    drift += jump;
    // A jump forward may be a sleep, which only the server can tell.
    if (jump < 0) skew -= jump;
    else askServer().catch(() => {});
  }
  return Date.now() + skew;
}

async function askServer() {
  const { headers } = await fetch("/healthz", { method: "HEAD", cache: "no-store" });
  const fresh = Date.parse(headers.get("Date")) - Date.now();
  // The header has only whole seconds.
  if (Math.abs(fresh - skew) > 2000) skew = fresh;
}

export function formatClock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

export function drawCountdowns() {
  for (const element of document.querySelectorAll("time[data-countdown]")) {
    const moment = new Date(element.dateTime);
    const minutes = Math.ceil((moment - serverNow()) / 60000);
    const time = formatMoment(moment, { hour: "numeric", minute: "2-digit" }).replace(" ", "\u00a0");
    const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60, time };
    let text = pgettext("countdown", "now");
    // Translators: it follows words such as "Next puzzle" or "This table closes".
    if (minutes >= 60) text = gettext("in %(hours)s h %(minutes)s min, at %(time)s", left);
    else if (minutes > 0) text = gettext("in %(minutes)s min, at %(time)s", left);
    if (element.textContent !== text) element.textContent = text;
  }
}
