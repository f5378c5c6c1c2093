// @ts-check
// The service worker. It keeps one impersonal page, and shows it when the site cannot be reached.
// Every other page always comes from the network, so none is ever stale or someone else's.

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LifeEvent */
/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} AskEvent */

const worker = /** @type {any} */ (self);
/**
 * From puzzles/offline/views.py. `page` is empty for someone who is signed out of a private site.
 * @type {{release: string, page: string, probe: string}}
 */
const { release, page, probe } = worker.setup;

const CACHE_PREFIX = "offline-";
const QUIET_MS = 2000;
const PROBE_MS = 4000;
// The API with its streams, the admin, and whatever is a file and not a page.
const LEFT_ALONE = /^\/(api|admin|healthz|accounts\/data)(\/|$)|\/csv\/$|\.\w+$/;
const FILES_NAMED = /(?:href=|src=|from ?|import[ (]?)"((?:\/static\/|\.\.?\/)[^"]+)"/g;
const HASHED = /\.[0-9a-f]{12}\.\w+$/;
// What a proxy says when the site behind it is down.
const NO_SITE = [502, 504];

worker.addEventListener("install", (/** @type {LifeEvent} */ event) => {
  event.waitUntil(store().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {LifeEvent} */ event) => {
  event.waitUntil(dropOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (/** @type {AskEvent} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (!page || request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (!LEFT_ALONE.test(pathname)) event.respondWith(openPage(request));
  } else if (pathname.startsWith("/static/tokenflip/")) event.respondWith(openFile(request));
});

// The daily reminder, from puzzles/reminders/pushing.py.
worker.addEventListener("push", (/** @type {LifeEvent & {data: {json(): any}}} */ event) => {
  const { title, body } = event.data.json();
  // With one tag, today's replaces yesterday's. `renotify` makes it sound all the same.
  const options = { body, icon: worker.setup.icon, tag: "reminder", renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener(
  "notificationclick",
  (/** @type {LifeEvent & {notification: Notification}} */ event) => {
    event.notification.close();
    // Never a window that is already open, since it may hold a game.
    event.waitUntil(worker.clients.openWindow("/"));
  },
);

/** The page and all that it loads, or nothing: if this fails, the last release stays in use. */
async function store() {
  if (!page) return;
  const addresses = new Set([new URL(page, location.href).href]);
  const fetched = new Map();
  for (const address of addresses) {
    const response = await fetch(address, { redirect: "error" });
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    fetched.set(address, response.clone());
    // A script's types are imported in comments, under names that are not served for good.
    const text = (await response.text()).replace(/\/\*\*.*?\*\//gs, "");
    for (const [, name] of text.matchAll(FILES_NAMED)) addresses.add(new URL(name, address).href);
  }
  await caches.delete(CACHE_PREFIX + release);
  const cache = await caches.open(CACHE_PREFIX + release);
  await Promise.all([...fetched].map(([address, response]) => cache.put(address, response)));
}

/** The one before this stays, since a game that is still open may yet ask for one of its files. */
async function dropOldReleases() {
  const oldestFirst = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const dropped = page ? oldestFirst.slice(0, -2) : oldestFirst;
  await Promise.all(dropped.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function openPage(request) {
  const asked = fetch(request);
  const response = await Promise.race([asked, whenSilent(asked)]).catch(() => null);
  if (response && !NO_SITE.includes(response.status)) return response;
  const kept = await caches.match(page, { cacheName: CACHE_PREFIX + release, ignoreVary: true });
  return kept ?? asked;
}

/**
 * Fails once the connection seems dead. A page that is only slow is worth waiting for, and the
 * site then still answers for a small file.
 * @param {Promise<Response>} asked
 */
async function whenSilent(asked) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  while (!(await Promise.race([asked, pause()])))
    await fetch(probe, {
      method: "HEAD",
      cache: "no-store",
      signal: AbortSignal.timeout(PROBE_MS),
    });
  return asked;
}

/** @param {Request} request */
async function openFile(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  if (!kept) return fetch(request);
  // A file has no hash in development, where it changes under its name.
  return HASHED.test(request.url) ? kept : fetch(request).catch(() => kept);
}
