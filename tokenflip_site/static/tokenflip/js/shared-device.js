// @ts-check
// Keeps apart the people who use one browser. Loading this module is enough.
import {
  currentAccount,
  load,
  ownKeys,
  pageAccount,
  purge,
  readCookie,
  save,
  watch,
} from "./storage.js";
import { declarationOf } from "./storage-keys.js";
import { serverNow } from "./time.js";

const DAY_MS = 24 * 3600 * 1000;

/** @param {string} name */
function clearCookie(name) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way.
  document.cookie = `${name}=; max-age=0; path=/`;
}

/** Remove what has outlived its declaration in storage-keys.js. */
function forgetWhatIsDue() {
  const [cookie, here, last] = [readCookie("account"), currentAccount(), load("account") ?? ""];
  const hasLeft = cookie !== here;
  // A sign-in that has only expired is not over: its player is likely to sign in again.
  const expected = here || (hasLeft ? "" : last);
  // A page from the offline cache has only the device's clock, which may be years out.
  const knowsTime = "now" in document.documentElement.dataset;
  /** @type {Parameters<typeof purge>[0]} */
  const isDue = (key, { account, at }) => {
    const { until = "sign-out", days = Infinity, staysWith, isPlay } = declarationOf(key) ?? {};
    if (cookie === "deleted" && account && account === last) return true;
    if (staysWith && load(staysWith + key.split(":")[1])) return false;
    if (knowsTime && serverNow() - at > days * DAY_MS) return true;
    if (account.startsWith("pupil-") && account !== here && !isPlay) return true;
    if (until === "absence") return account !== here;
    return until === "sign-out" && account !== "" && account !== expected;
  };
  purge(isDue, (key) => (declarationOf(key) && load(key)?.account) ?? last);
  if (expected !== last) save("account", expected || null);
  if (hasLeft) clearCookie("account");
}

/** A page that was drawn for someone who has gone is fetched again, for whoever is here. */
function followAccount() {
  forgetWhatIsDue();
  if ((currentAccount() || load("account") || "") === pageAccount) return;
  // A guest's page hides nothing, so it waits until any question about their play is answered.
  if (!pageAccount && (document.hidden || !currentAccount())) return;
  // So that a page that answered a form does not send it again.
  history.replaceState(null, "", location.href);
  location.reload();
}

const hasUnsent = () => ["outbox:", "run:", "learned:"].some((kind) => ownKeys(kind).length);

function sendUnsent() {
  if (hasUnsent()) import("./unsent.js").then((unsent) => unsent.sendAll()).catch(() => {});
}

/** A guest's waiting play goes to the account that has said it is theirs, and to no other. */
function followAnswerAboutGuest() {
  const [answer, account, id] = readCookie("guest_play").split(":");
  if (!answer) return;
  clearCookie("guest_play");
  if (account !== pageAccount) return;
  if (answer !== "mine") return save(`not-mine:${id}`, true);
  // Saving a key makes it this account's.
  for (const key of ownKeys("", "")) {
    const value = load(key);
    save(key, null);
    const ownKey = key.replace("learned:guest:", `learned:${id}:`);
    save(ownKey, value.account === "" ? { ...value, account } : value);
  }
  sendUnsent();
}

/** @type {"sending" | "sent" | null} */
let signOut = null;

/** @param {SubmitEvent} event */
async function sendBeforeSignOut(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches('[action$="/logout/"]') || signOut === "sent") return;
  if (!hasUnsent()) return;
  event.preventDefault();
  if (signOut) return;
  signOut = "sending";
  // Without the script, what is unsent still waits for its account.
  const unsent = await import("./unsent.js").catch(() => null);
  if (!unsent || (await unsent.sendBeforeSignOut())) {
    signOut = "sent";
    form.requestSubmit();
  }
  signOut = null;
}

const hasJustSignedIn = pageAccount && pageAccount !== load("account");
forgetWhatIsDue();
if (hasJustSignedIn) sendUnsent();
followAnswerAboutGuest();
watch("account", followAccount);
document.addEventListener("visibilitychange", followAccount);
document.addEventListener("submit", sendBeforeSignOut);
