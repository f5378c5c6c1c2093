// Notices that today's puzzle has been left open past midnight.
import { byId } from "../dom.js";
import { get } from "../api.js";
import { serverNow } from "../time.js";

const CHECK_MS = 5000;

export function watchForNewDay({ date, next_at }) {
  let isConfirmed = false;

  async function check({ justReturned }) {
    const today = await get("daily/", CHECK_MS).catch(() => null);
    // With no connection the clock must do, or yesterday's would pass for today's.
    if (!today && isDue()) byId("new-day").hidden = false;
    if (!today || today.date === date) return;
    isConfirmed = true;
    const { phase } = byId("play").dataset;
    // Never take away a board in play, or a result that is being read.
    if (phase === "intro" || (phase === "ended" && justReturned && location.pathname === "/")) location.reload();
    else byId("new-day").hidden = false;
  }

  const isDue = () => serverNow() >= Date.parse(next_at) && !isConfirmed;
  setInterval(() => isDue() && check({ justReturned: false }), CHECK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || check({ justReturned: true }));
  addEventListener("pageshow", (event) => event.persisted && check({ justReturned: true }));
}
