// @ts-check
// The offline page. It stands in for any address, and draws itself from what the browser has kept.

import { get } from "../api.js";
import { byId, copyOf, shieldFromDoubleTap } from "../dom.js";
import { sendLeftovers } from "../outbox.js";
import { Game } from "../play/game.js";
import { pointToOverruled } from "../unsent.js";
import { gettext, ngettext, pgettext } from "../wording.js";
import { beginBoard, describe, isTodays, ownGames, standingOf, termsOf, titleOf } from "./games.js";
import { prepareForOffline, readKept, writeKept } from "./kept.js";
import { inStock, restock } from "./stock.js";

/** @import { Kept } from "./kept.js" */

const CHECK_MS = 4000;
const GAMES_LISTED = 4;

const root = byId("play");
const levels = [...byId("levels").querySelectorAll("button")];

/** @type {string | null} */
let openId = null;
/** @type {Game | null} */
let game = null;
let isOnline = false;
let listed = "";
// Whether the connection has been down while the page waited, with no game opened on it.
let isWaiting = false;
let hasPlayed = false;
const standsInForAnother = !["/", "/offline/"].includes(location.pathname);

/** Only what has changed is written, or a screen reader would repeat it.
 * @param {Element | null} element @param {string} text */
function say(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @param {string | null} id The game to show, or null for the list. */
function open(id) {
  game?.dispose();
  game = null;
  openId = id;
  // So that a reload comes back to it.
  history.replaceState({ openId }, "");
  const kept = id && readKept(id);
  if (kept) mount(kept);
  draw();
  shieldFromDoubleTap(byId("main"));
  byId(openId ? "heading" : "offline-heading").focus();
}

/** @param {Kept} kept */
function mount(kept) {
  const { attempt, daily, isUnknown, startedAt } = kept;
  // A daily's clock is the server's, and never stops. One that only this browser knows can wait.
  const isStopped = isUnknown || attempt.state !== "playing";
  const elapsed_ms = isStopped ? attempt.elapsed_ms : Date.now() - startedAt;
  const { heading, about } = titleOf(kept);
  say(byId("heading"), heading);
  say(byId("about"), about);
  say(byId("twists"), daily?.twists ?? "");
  const mounted = new Game(root, { ...attempt, elapsed_ms }, termsOf(kept));
  let count = mounted.sync.presses.length;
  mounted.addEventListener("change", () => {
    const { presses, elapsedMs, startedAt } = mounted.sync;
    const latest = readKept(attempt.id);
    if (latest?.isUnknown && presses.length > count)
      writeKept(attempt.id, {
        ...latest,
        startedAt,
        attempt: { ...attempt, elapsed_ms: elapsedMs },
      });
    count = presses.length;
    // Later, so that the press is announced and sent first.
    queueMicrotask(draw);
  });
  game = mounted;
  hasPlayed = true;
}

function draw() {
  const games = ownGames();
  const kept = games.find(({ attempt }) => attempt.id === openId);
  if (openId && !kept) return open(null);
  if (!game) pointToOverruled();
  byId("menu").hidden = Boolean(kept);
  root.hidden = !kept;
  for (const part of document.querySelectorAll("[data-online]"))
    part.toggleAttribute("hidden", part.getAttribute("data-online") !== String(isOnline));
  if (kept) drawGame(kept);
  else drawMenu(games);
}

/** @param {Kept} kept */
function drawGame(kept) {
  const { isOver, isSaved, isSolved, moves } = standingOf(kept);
  const { result, note } = describe(kept);
  if (isOver && game) {
    // The outbox sends the rest.
    game.dispose();
    game = null;
    root.dataset.phase = "ended";
    shieldFromDoubleTap(root);
  }
  say(byId("day-note"), isOver ? "" : note);
  say(byId("outcome"), isOver ? result : "");
  say(byId("saving"), isOver ? note : "");
  byId("saving").classList.toggle("unsaved", !isSaved);
  byId("ending").classList.toggle("at-par", isSolved && moves === kept.attempt.par);
  for (const link of root.querySelectorAll("a"))
    Object.assign(link, { href: `/attempts/${openId}/`, hidden: !isOnline || kept.isUnknown });
}

/** @param {Kept[]} games */
function drawMenu(games) {
  const stock = inStock();
  for (const button of levels) {
    const left = stock.filter(({ level }) => level === button.value).length;
    say(
      button.querySelector("[data-left]"),
      // Translators: how many boards remain.
      left ? ngettext("%(count)s left", "%(count)s left", left) : gettext("None left"),
    );
    button.disabled = !left;
  }
  byId("no-stock").hidden = stock.length > 0;
  byId("no-daily").hidden = isOnline || games.some(isTodays);
  const others = games.filter(
    (kept) => !isTodays(kept) && (kept.daily || !standingOf(kept).isOver),
  );
  const rows = [...games.filter(isTodays), ...others].slice(0, GAMES_LISTED).map((kept) => ({
    id: kept.attempt.id,
    ...titleOf(kept),
    ...describe(kept),
    action: standingOf(kept).isOver
      ? pgettext("button that opens a page", "Open")
      : gettext("Carry on"),
  }));
  byId("waiting").hidden = games.every((kept) => kept.daily || standingOf(kept).isSaved);
  if (listed === JSON.stringify(rows)) return;
  listed = JSON.stringify(rows);
  byId("games").replaceChildren(...rows.map(rowOf));
}

/** @param {Record<string, string>} words */
function rowOf(words) {
  const row = copyOf("game-row");
  for (const part of row.querySelectorAll("[data-says]"))
    say(part, words[part.getAttribute("data-says") ?? ""]);
  row.addEventListener("click", () => open(words.id));
  return row;
}

async function checkConnection() {
  const wasOnline = isOnline;
  if (!document.hidden) isOnline = Boolean(await get("daily/", CHECK_MS).catch(() => null));
  // A race's clock runs on, so go back to it at once.
  if (isOnline && isWaiting && !hasPlayed && standsInForAnother) return location.reload();
  isWaiting = !isOnline;
  if (isOnline && !wasOnline) sendLeftovers();
  if (isOnline && !openId) await restock().catch(() => {});
  draw();
  setTimeout(checkConnection, CHECK_MS);
}

/** The game that the address asks for. The front page is only ever today's. */
function askedFor() {
  const path = location.pathname;
  const isAskedFor = (/** @type {Kept} */ kept) =>
    path === "/"
      ? isTodays(kept)
      : [kept.daily?.path, kept.path, `/attempts/${kept.attempt.id}/`].includes(path);
  return (
    ownGames().find((kept) => isAskedFor(kept) && !standingOf(kept).isOver)?.attempt.id ?? null
  );
}

for (const button of levels) button.addEventListener("click", () => open(beginBoard(button.value)));
for (const button of root.querySelectorAll("[data-to-menu]"))
  button.addEventListener("click", () => open(null));
for (const id of ["retry", "go-back"]) byId(id).addEventListener("click", () => location.reload());
byId("way-back").hidden = !standsInForAnother;
if (navigator.serviceWorker) {
  open(history.state?.openId ?? askedFor());
  prepareForOffline().catch(() => {});
  checkConnection();
  // Midnight, another tab and the outbox all change what is true.
  setInterval(draw, 1000);
} else byId("unavailable").hidden = false;
