// @ts-check
// The card that offers to install the site. It shows the one way that this browser has.
import { prepareForOffline } from "./kept.js";

const card = /** @type {HTMLElement} */ (document.getElementById("install"));
/** @type {any} */
let offer = null;

/** @param {string} way */
function show(way) {
  for (const part of card.querySelectorAll("[data-way]"))
    part.toggleAttribute("hidden", part.getAttribute("data-way") !== way);
}

// Only Safari on an iPhone or iPad has `standalone`.
const byHand = "standalone" in navigator && navigator.maxTouchPoints ? "share" : "menu";
show(matchMedia("(display-mode: standalone)").matches ? "installed" : byHand);
card.hidden = false;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  show("button");
});
addEventListener("appinstalled", () => show("installed"));
card.querySelector("button")?.addEventListener("click", () => {
  // A browser's offer can be used once.
  offer?.prompt();
  offer = null;
  show(byHand);
});

const reveal = (/** @type {string} */ id) => document.getElementById(id)?.removeAttribute("hidden");
if (!navigator.serviceWorker) reveal("never-offline");
else
  prepareForOffline().then(
    () => reveal("ready-offline"),
    () => {},
  );
