// Moves the bars of the batches that are being generated, and shows their boards at the end.
import { get } from "../api.js";

const POLL_MS = 700;
const panel = document.getElementById("batches");
const runningBars = () => document.querySelectorAll("progress[data-batch]");

function finish(bar) {
  // A reload would move the tiles while the curator is ticking them.
  if (!document.querySelector(".tile input:checked")) location.reload();
  else document.getElementById("batch-done").hidden = false;
  bar.closest(".batch").remove();
}

async function poll() {
  const answer = await get(panel.dataset.url).catch(() => null);
  if (answer) {
    document.getElementById("no-worker").hidden = answer.worker_is_alive;
    for (const bar of runningBars()) {
      const made = answer.running[bar.dataset.batch];
      if (made === undefined) finish(bar);
      else bar.closest(".batch").querySelector("[data-made]").textContent = bar.value = made;
    }
  }
  if (runningBars().length) setTimeout(poll, POLL_MS);
}

if (runningBars().length) poll();
