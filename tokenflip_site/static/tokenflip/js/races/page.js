// @ts-check
// The page at /r/CODE, from joining to the podium. It never reloads, so it outlasts a lost network.
import { byId, dataIn } from "../dom.js";
import { WarmUp } from "../play/warm-up.js";
import { gettext } from "../wording.js";
import { factsOf } from "./facts.js";
import { RaceFeed } from "./feed.js";
import { followRematch } from "./following.js";
import { playRace } from "./racing.js";
import { Room } from "./room.js";
import { Seat } from "./seat.js";

/** @import { RunPlay } from "../runs/run-play.js" */
/** @import { Moment } from "./facts.js" */

const TICK_MS = 100;
const PRAISE = gettext("That is the game. The fewer moves you take, the more points you score.");

const setup = dataIn("setup");
const feed = new RaceFeed(setup.race);
const seat = new Seat(feed, setup.race);
const room = new Room(feed, seat);
/** @type {Moment["play"]} */
let play = "not begun";
/** @type {RunPlay | null} */
let game = null;
// A challenge's link leads straight into play. Its host came for the link.
let joinsByItself = !setup.race.live && !setup.race.is_host;
let isJoining = false;
let wasRemovedInPlay = false;
let isReloading = false;

function step() {
  if (cameBack()) return;
  const { race } = feed;
  const msToStart = race.starts_at ? feed.msUntil(race.starts_at) : Infinity;
  const wantsControls = location.hash === "#controls";
  const facts = factsOf(race, seat.own, { msToStart, play, joinsByItself, wantsControls });
  const { run, me } = seat.own;
  // A host who came by the projector's Manage link still gets the board when their play begins.
  if (wantsControls && (facts.isWaiting || !me)) history.replaceState(null, "", location.pathname);
  if (facts.needsBoards && run?.attempts.length) {
    play = "playing";
    scrollTo(0, 0);
    game = playRace(run, { feed, seat, onEnded });
    // A slow page has lost time since it was made, which a fresh answer puts right.
    if (run === setup.race.run) game.sync.refresh();
    return step();
  }
  if (facts.needsBoards && !feed.isGone) seat.deal();
  if (seat.isStale && !feed.isGone) seat.refresh();
  // A page that a browser only loads ahead is hidden, and must join nobody.
  if (facts.isEntering && !me && !isJoining && !document.hidden) enter();
  room.draw(facts);
}

/** A game that removal ended cannot be resumed in place, so the page starts afresh. */
function cameBack() {
  if (seat.own.me?.removed) wasRemovedInPlay ||= play !== "not begun";
  else if (wasRemovedInPlay && !isReloading) {
    isReloading = true;
    location.reload();
  }
  return isReloading;
}

async function enter() {
  isJoining = true;
  await room.controls.send("join");
  joinsByItself = false;
}

function onEnded() {
  play = "ended";
  feed.refresh();
}

feed.addEventListener("change", () => {
  // The host may have ended it early.
  if (play === "playing" && feed.race.state === "ended") game?.sync.refresh();
  step();
});
seat.addEventListener("change", step);
followRematch(feed, () => feed.race.live && !seat.own.me?.removed);
if (setup.warm_up) {
  const warmUp = new WarmUp(byId("warm-up"), byId("warm-up-advice"));
  warmUp.play(setup.warm_up, { isGuided: true, praise: PRAISE });
}
setInterval(step, TICK_MS);
step();
