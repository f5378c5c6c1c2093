// Notices that today's puzzle has been left open past midnight.
import { get } from "../api.js";
import { serverNow } from "../time.js";
import { element } from "./elements.js";

const CHECK_MS = 5000;

export function watchForNewDay({ date, next_at }) {
  async function check({ justReturned }) {
    const today = await get("daily/").catch(() => null);
    if (!today || today.date === date) return;
    const { phase } = element("play").dataset;
    // Never take away a board in play, or a result that is being read.
    if (phase === "intro" || (phase === "ended" && justReturned && location.pathname === "/")) location.reload();
    else element("new-day").hidden = false;
  }

  const isDue = () => serverNow() >= Date.parse(next_at) && element("new-day").hidden;
  setInterval(() => isDue() && check({ justReturned: false }), CHECK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || check({ justReturned: true }));
  addEventListener("pageshow", (event) => event.persisted && check({ justReturned: true }));
}
