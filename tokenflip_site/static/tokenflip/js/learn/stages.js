// @ts-check
// A lesson of the first track: its teaching, then its drills. The address keeps the place.
import { byId, dataIn } from "../dom.js";
import { gettext } from "../wording.js";
import { Drill } from "./drill.js";
import { record, sendWaiting, waitingIn } from "./progress.js";
import { Teaching } from "./teaching.js";

const TEACHING = 0;

/** @type {{slug: string, beats: import("./teaching.js").Beat[], done: number[]}} */
const { slug, beats, done: saved } = dataIn("setup");
const done = new Set([...saved, ...waitingIn(slug)]);
const tabs = [...byId("stages").querySelectorAll("button")];
const drills = [...tabs.keys()].slice(1);
const { next: nextLesson, nextLabel } = byId("lesson").dataset;
const onward = nextLabel || gettext("Next lesson");

/** @type {Drill | null} */
let drill = null;
let beat = 0;

const teaching = new Teaching(beats, {
  onBeat(index) {
    beat = index;
    history.replaceState(null, "", `#step-${index + 1}`);
  },
  onEnd() {
    beat = 0;
    markDone(TEACHING);
    record(slug, TEACHING);
    open(drillToDo() ?? drills[0]);
  },
});

const drillToDo = () => drills.find((number) => !done.has(number));

/** @param {number} step */
function markDone(step) {
  done.add(step);
  tabs[step].classList.add("done");
  tabs[step].querySelector("span")?.removeAttribute("hidden");
}

/** @param {string} id @param {number | null} step */
function showOnly(id, step) {
  drill?.dispose();
  drill = null;
  for (const stage of document.querySelectorAll("#teaching, #drill, #finish"))
    stage.toggleAttribute("hidden", stage.id !== id);
  for (const tab of tabs) tab.removeAttribute("aria-current");
  if (step !== null) tabs[step].setAttribute("aria-current", "step");
}

/** @param {number} step */
function open(step) {
  showOnly(step === TEACHING ? "teaching" : "drill", step);
  if (step === TEACHING) return teaching.show(beat);
  history.replaceState(null, "", `#drill-${step}`);
  drill = new Drill({
    slug,
    number: step,
    isLast: step === drills.at(-1),
    onPass: () => wayOn(step),
  });
}

function finish() {
  showOnly("finish", null);
  history.replaceState(null, "", "#finish");
  byId("method-title").focus();
}

/** @param {number} passed @returns {import("./buttons.js").Action} */
function wayOn(passed) {
  markDone(passed);
  const next = drills.includes(passed + 1) ? passed + 1 : drillToDo();
  if (next) return { label: gettext("Next drill"), action: () => open(next), isMain: true };
  if (nextLesson) return { label: onward, action: () => location.assign(nextLesson), isMain: true };
  // Translators: a button that ends the course.
  return { label: gettext("Finish"), action: finish, isMain: true };
}

function openFromAddress() {
  const [name, figure] = location.hash.slice(1).split("-");
  const number = Number(figure);
  if (name === "finish" && !nextLesson) return finish();
  if (name === "drill" && drills.includes(number)) return open(number);
  if (name === "step" && beats[number - 1]) beat = number - 1;
  else if (done.size) return open(drillToDo() ?? TEACHING);
  open(TEACHING);
}

for (const step of done) markDone(step);
for (const [step, tab] of tabs.entries()) tab.addEventListener("click", () => open(step));
addEventListener("hashchange", () => location.hash !== "#main" && openFromAddress());
// Another player may have signed in, or another tab moved on, while this page was put away.
addEventListener("pageshow", (event) => event.persisted && location.reload());
sendWaiting();
openFromAddress();
