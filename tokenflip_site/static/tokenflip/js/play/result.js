// Brings in the result panel once the server has ended the attempt.
import { drawCountdowns } from "../time.js";
import { element, setPhase, showProblem } from "./elements.js";
import { startReview } from "./review.js";
import { offerSharing } from "./share.js";

const RETRY_MS = 2000;

export async function showResult(game, url) {
  const response = await fetch(url).catch(() => null);
  const panel = response?.ok && (await response.text().catch(() => null));
  if (!panel) {
    const isFinal = [403, 404].includes(response?.status);
    showProblem(isFinal ? "Sign in again to see this result." : "Your result is saved. Waiting for the site to show it…");
    if (!isFinal) setTimeout(() => showResult(game, url), RETRY_MS);
    return;
  }
  element("result").innerHTML = panel;
  showProblem(null);
  setPhase("ended");
  drawCountdowns();
  drawStreak();
  offerSharing();
  if (element("review")) startReview(game);
  if (game.wasPlaying) element("result").querySelector("h2").focus();
}

function drawStreak() {
  const streak = document.querySelector("[data-new-streak]")?.dataset.newStreak;
  if (streak === undefined) return;
  Object.assign(document.querySelector("[data-streak]"), { textContent: `Streak ${streak}`, hidden: streak === "0" });
}
