// The three methods side by side. They run in turn, so that none slows another down.
import { byId, enable, onClick } from "../dom.js";
import { post } from "../api.js";
import { boardBody } from "../play-board.js";
import { figure, gettext, language, ngettext } from "../wording.js";

const panels = [...document.querySelectorAll("[data-method]")];
let latest = null;

export function offerRace(editor) {
  onClick(byId("compare"), () => run(editor.position));
}

export function clearRace() {
  latest = null;
  panels.forEach((panel) => fill(panel, {}));
  enable(byId("compare"), true);
}

async function run(position) {
  clearRace();
  const race = (latest = Symbol());
  enable(byId("compare"), false);
  for (const panel of panels) {
    // Translators: a solving method is at work.
    fill(panel, { answer: gettext("Running…") });
    const body = { ...boardBody(position), method: panel.dataset.method };
    const figures = await post("lab/time/", body).then(describe, (error) => ({ answer: error.message }));
    if (race !== latest) return;
    fill(panel, figures);
  }
  enable(byId("compare"), true);
}

function describe({ too_large, length, proven, states_visited, elapsed_ms }) {
  if (too_large) return { answer: gettext("Too large for this method") };
  return {
    answer: length === null ? gettext("Unsolvable") : countPresses(length, proven),
    states: figure(states_visited),
    // Translators: milliseconds.
    time: gettext("%(time)s ms", { time: elapsed_ms.toLocaleString(language, { maximumSignificantDigits: 2, numberingSystem: "latn" }) }),
  };
}

function countPresses(length, proven) {
  if (proven) return ngettext("%(count)s press", "%(count)s presses", length);
  return ngettext("At most %(count)s press", "At most %(count)s presses", length);
}

function fill(panel, figures) {
  for (const element of panel.querySelectorAll("[data-figure]")) {
    const text = figures[element.dataset.figure] ?? "–";
    if (element.textContent !== text) element.textContent = text;
  }
}
