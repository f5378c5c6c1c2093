// @ts-check
// The page that turns this browser's daily reminder on and off.
import { ApiError, get, post, remove } from "./api.js";
import { byId } from "./dom.js";

/** @typedef {"loading" | "off" | "on" | "install" | "blocked" | "impossible"} State */

const ROUTE = "account/reminder/";
const hour = /** @type {HTMLSelectElement} */ (byId("hour"));
let publicKey = "";
/** This browser's, while its reminder is on. @type {PushSubscription | null} */
let subscription = null;
let queue = Promise.resolve();

/** @param {State} state */
function show(state) {
  for (const part of byId("reminder").querySelectorAll("[data-in]"))
    part.toggleAttribute("hidden", !part.getAttribute("data-in")?.split(" ").includes(state));
}

/** @returns {State | null} Why there can be no push here, if there cannot. */
function obstacle() {
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker)
    return Notification.permission === "denied" ? "blocked" : null;
  // Only Safari on an iPhone or iPad has `standalone`, and it is true in the installed app.
  const isInSafari = "standalone" in navigator && !navigator.standalone;
  return isInSafari && navigator.maxTouchPoints && isSecureContext ? "install" : "impossible";
}

async function browsersSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return (await registration?.pushManager.getSubscription()) ?? null;
}

/** A reminder is on only if both the site and the browser still have it. */
async function refresh() {
  /** @type {{public_key: string, results: {endpoint: string, hour: number}[]}} */
  const { public_key, results } = await get(ROUTE);
  const held = obstacle() ? null : await browsersSubscription();
  const own = results.find(({ endpoint }) => endpoint === held?.endpoint);
  publicKey = public_key;
  subscription = own ? held : null;
  if (own) hour.value = String(own.hour);
  byId("elsewhere").hidden = results.every((reminder) => reminder === own);
  show(obstacle() ?? (own ? "on" : "off"));
}

/** @param {PushSubscription} held */
function save(held) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return post(ROUTE, { subscription: held, hour: Number(hour.value), time_zone: timeZone });
}

/** @param {Promise<NotificationPermission>} permission */
async function turnOn(permission) {
  if (subscription) return;
  if ((await permission) === "granted") {
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    // One left from before may have expired, or be tied to another signing key.
    await (await pushManager.getSubscription())?.unsubscribe();
    await save(
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey }),
    );
  }
  await refresh();
  byId("turn-off").focus();
}

/** @param {object} [which] With none, every device's. */
async function turnOff(which) {
  await remove(ROUTE, which);
  await refresh();
  byId("turn-on").focus();
}

/**
 * One step at a time, so that a double tap cannot subscribe twice.
 * @param {() => Promise<unknown> | null} step
 */
function run(step) {
  queue = queue.then(async () => {
    byId("problem").hidden = byId("saved").hidden = true;
    try {
      await step();
    } catch (error) {
      // A private window, or a browser with no push service, fails only when it subscribes.
      if (!(error instanceof ApiError)) return show(obstacle() ?? "impossible");
      if (error.code === "bad_subscription") show("impossible");
      Object.assign(byId("problem"), { textContent: error.message, hidden: false });
    }
  });
}

/**
 * Turn on and Turn off take each other's place, so the second half of a double tap is ignored.
 * @type {(id: string, handler: () => void) => void}
 */
const onTap = (id, handler) =>
  byId(id).addEventListener("click", ({ detail }) => detail > 1 || handler());

onTap("turn-on", () => {
  // Safari asks only during the tap itself.
  const permission = Notification.requestPermission();
  run(() => turnOn(permission));
});
onTap("turn-off", () => run(() => subscription && turnOff({ subscription })));
onTap("turn-off-everywhere", () => run(turnOff));
hour.addEventListener("change", () =>
  run(async () => {
    if (!subscription) return;
    await save(subscription);
    byId("saved").hidden = false;
  }),
);
show(obstacle() ?? "loading");
addEventListener("pageshow", () => run(refresh));
