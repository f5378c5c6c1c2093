// @ts-check
// The form that makes a race or a challenge. What is typed in it outlasts a sign-in and a reload.

import { post } from "../api.js";
import { byId } from "../dom.js";
import { load, save } from "../storage.js";
import { serverNow } from "../time.js";
import { gettext } from "../wording.js";
import { pageOf } from "./following.js";

/** @import { ApiError } from "../api.js" */

const DRAFT = "race-draft";
const DRAFT_MS = 3600_000;

const form = /** @type {HTMLFormElement} */ (byId("order"));
const button = /** @type {HTMLButtonElement} */ (byId("send"));
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
// The same key gives the same race, so a lost reply cannot make a second.
let key = newKey();

function newKey() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Every field's value, including those that are out of sight for now. */
function typed() {
  const names = [...form.querySelectorAll("[name]")].map((each) => each.getAttribute("name") ?? "");
  return Object.fromEntries(names.map((name) => [name, field(name)?.value ?? ""]));
}

function keep() {
  save(DRAFT, { values: typed(), key, query: location.search, at: serverNow() });
}

function restore() {
  const draft = load(DRAFT);
  if (!draft || serverNow() - draft.at > DRAFT_MS) return save(DRAFT, null);
  // A link from a pack or a league asks for another race than the one that was begun.
  if (draft.query !== location.search) return;
  for (const [name, value] of Object.entries(draft.values))
    Object.assign(field(name) ?? {}, { value });
  key = draft.key;
}

function draw() {
  for (const part of form.querySelectorAll("[data-while]")) {
    const wanted = new URLSearchParams(part.getAttribute("data-while")?.replaceAll(" ", "&"));
    const holds = (/** @type {string} */ name) =>
      wanted.getAll(name).includes(field(name)?.value ?? "");
    const isShown = [...wanted.keys()].every(holds);
    part.toggleAttribute("hidden", !isShown);
    for (const input of part.querySelectorAll("[name]"))
      input.toggleAttribute("disabled", !isShown);
  }
}

function order() {
  const shown = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const { kind, name, league, difficulty, pack, boards, count, minutes, starts_at } = shown;
  return {
    ...{ key, name, league, difficulty, pack, boards },
    live: kind === "race",
    count: count && Number(count),
    seconds: minutes && Math.round(Number(minutes) * 60),
    // With no zone in the text, Date reads it in the device's own.
    starts_at: starts_at && new Date(starts_at).toISOString(),
  };
}

/** @param {SubmitEvent} event */
async function send(event) {
  event.preventDefault();
  keep();
  const signIn = () => location.assign(form.dataset.signIn ?? "");
  if (!("hasAccount" in form.dataset)) return signIn();
  if (button.getAttribute("aria-disabled") === "true") return;
  button.setAttribute("aria-disabled", "true");
  byId("order-problem").hidden = true;
  try {
    const race = await post("races/", order());
    save(DRAFT, null);
    location.assign(pageOf(race.code));
  } catch (error) {
    const { status, message } = /** @type {ApiError} */ (error);
    button.removeAttribute("aria-disabled");
    if (status === 401) return signIn();
    Object.assign(byId("order-problem"), { hidden: false, textContent: message });
  }
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
byId("zone").textContent = gettext("This is in your own time zone, %(zone)s.", { zone });
restore();
draw();
button.disabled = false;
form.addEventListener("submit", send);
form.addEventListener("input", () => {
  key = newKey();
  draw();
  keep();
});
addEventListener("pageshow", ({ persisted }) => {
  button.removeAttribute("aria-disabled");
  if (persisted && !load(DRAFT)) key = newKey();
  // After Back, the browser refills the form without an event.
  setTimeout(draw);
});
