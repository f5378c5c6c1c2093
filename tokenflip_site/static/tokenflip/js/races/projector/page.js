// @ts-check
// A race for the whole room to watch. It is never sent a board.

import { post } from "../../api.js";
import { byId, dataIn, write } from "../../dom.js";
import { formatClock } from "../../time.js";
import { formatMoment, gettext, ngettext } from "../../wording.js";
import { RaceFeed } from "../feed.js";
import { signInIfExpired } from "../following.js";
import { drawLanes, drawNames, drawPodium } from "./ranks.js";
import { sceneOf, turnAt } from "./scenes.js";

/** @import { ApiError } from "../../api.js" */

const TICK_MS = 100;
const HURRY_MS = 10000;
const HOUR_S = 3600;
const WHEN = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
};
// Start appears where Rematch was, and must not take the second half of a double tap.
const SHIELD_MS = 500;

const feed = new RaceFeed(dataIn("race"));
const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (
  document.querySelectorAll("[data-action]")
);
// One that had its rematch already was opened on purpose, to see its podium.
const followsRematch = !feed.race.rematch;
let drawn = "";
let refusal = "";
let isActing = false;
let shown = { scene: "", since: 0 };

/** @param {string} code */
const goTo = (code) => location.replace(location.pathname.replace(feed.race.code, code));

/** @param {string} moment */
const secondsUntil = (moment) => Math.max(0, Math.ceil(feed.msUntil(moment) / 1000));

/** @param {string} scene */
function drawClock(scene) {
  const { live, state, seconds, starts_at, ends_at } = feed.race;
  let text = "";
  if (scene === "countdown" && starts_at) {
    write("count", `${Math.min(5, secondsUntil(starts_at))}`);
    text = formatClock(1000 * (seconds ?? 0));
  } else if (scene === "lobby" && state === "waiting" && starts_at) {
    const left = secondsUntil(starts_at);
    text =
      left < HOUR_S
        ? gettext("Starts in %(time)s", { time: formatClock(1000 * left) })
        : // Translators: when is a date and time.
          gettext("Starts %(when)s", { when: formatMoment(starts_at, WHEN) });
  } else if (["lobby", "lanes"].includes(scene) && live && ends_at) {
    text = formatClock(1000 * secondsUntil(ends_at));
  }
  write("clock", text);
  byId("clock").classList.toggle(
    "hurry",
    scene === "lanes" && !!ends_at && feed.msUntil(ends_at) <= HURRY_MS,
  );
}

/** @param {string} scene */
function drawCaptions(scene) {
  const { standings, board_count, seconds, locked } = feed.race;
  const count = standings.length;
  const finished = standings.filter(({ finished }) => finished).length;
  const isOpen = ["countdown", "lanes"].includes(scene);
  write(
    "crowd",
    isOpen
      ? // Translators: how many players are in the race.
        ngettext("%(count)s racing", "%(count)s racing", count)
      : ngettext("%(count)s racer", "%(count)s racers", count),
  );
  byId("late-code").hidden = !isOpen || locked;
  byId("locked").hidden = !locked;
  const terms = [
    ngettext("%(count)s board", "%(count)s boards", board_count),
    ...(seconds ? [formatClock(1000 * seconds)] : []),
  ].join(" · ");
  const progress = finished
    ? // Translators: both are numbers of players.
      gettext("%(finished)s of %(total)s finished", { finished, total: count })
    : "";
  write("note", scene === "lanes" ? progress : terms);
}

function draw() {
  const { race } = feed;
  const scene = feed.isGone ? "gone" : sceneOf(race, (moment) => feed.msUntil(moment));
  if (scene !== shown.scene) [shown, refusal] = [{ scene, since: performance.now() }, ""];
  const age = performance.now() - shown.since;
  const turn = scene === "lanes" ? turnAt(age) : 0;
  drawClock(scene);
  write("trouble", feed.isOnline ? refusal : gettext("Reconnecting…"));
  for (const button of buttons) button.disabled = isActing || age < SHIELD_MS;
  const wanted = [scene, race.version, race.state, turn, innerWidth, innerHeight].join();
  if (wanted === drawn) return;
  drawn = wanted;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-scene]")
  )) {
    part.hidden = !part.dataset.scene?.split(" ").includes(scene);
  }
  // A race that is running with nobody in it shows the lobby too.
  if (byId("start") && race.state !== "waiting") byId("start").hidden = true;
  drawCaptions(scene);
  if (scene === "lobby") drawNames(race);
  if (scene === "lanes") drawLanes(race, turn);
  if (scene === "podium") drawPodium(race);
  if (race.rematch && followsRematch) goTo(race.rematch);
}

/** @param {HTMLButtonElement} button */
async function act(button) {
  [isActing, refusal] = [true, ""];
  draw();
  try {
    const answer = await post(`races/${feed.race.code}/${button.dataset.action}/`);
    if (answer.code === feed.race.code) feed.accept(answer);
    else goTo(answer.code);
  } catch (error) {
    signInIfExpired(/** @type {ApiError} */ (error));
    refusal = /** @type {ApiError} */ (error).message;
  }
  isActing = false;
}

// Nobody touches a projector's computer during a race. Only HTTPS and localhost have this.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

for (const button of buttons) button.addEventListener("click", () => act(button));
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => {
  byId("full-screen").hidden = !!document.fullscreenElement;
});
document.addEventListener("visibilitychange", stayAwake);
feed.addEventListener("change", draw);
setInterval(draw, TICK_MS);
stayAwake();
draw();
