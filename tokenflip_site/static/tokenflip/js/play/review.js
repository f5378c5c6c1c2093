// Steps the board along an ended attempt's presses, or plays a shortest solution on it.
import { announce, element } from "./elements.js";

const SOLUTION_STEP_MS = 700;

export function startReview({ board, start, sync, wasPlaying }) {
  const { presses } = sync;
  const solution = JSON.parse(element("best-solution").textContent);
  const captions = [...element("steps").children].map((item) => item.textContent);
  const slider = element("step");
  const watchLabel = element("watch").textContent;
  let step = 0;
  let timer = null;

  function draw(cells, caption, notes) {
    board.show(start.press(...cells), cells.at(-1));
    board.mark("suggested", cells.slice(-1), "just pressed");
    board.annotate(notes);
    element("step-caption").textContent = caption;
  }

  function stopWatching() {
    clearTimeout(timer);
    timer = null;
    element("watch").textContent = watchLabel;
  }

  function showStep(wanted) {
    stopWatching();
    slider.value = step = Math.min(presses.length, Math.max(0, wanted));
    slider.ariaValueText = captions[step];
    draw(presses.slice(0, step), captions[step], []);
    const across = `${(100 * step) / Math.max(1, presses.length)}%`;
    for (const end of ["x1", "x2"]) element("chart-cursor").setAttribute(end, across);
    element("back").ariaDisabled = step === 0;
    element("next").ariaDisabled = step === presses.length;
  }

  function watch(count) {
    const pressed = solution.slice(0, count);
    const caption = count
      ? `The best solution, move ${count} of ${solution.length}: ${start.name(pressed.at(-1))}.`
      : `The best solution has ${solution.length}, in any order.`;
    draw(pressed, caption, solution.map((cell, index) => [cell, String(index + 1)]));
    if (count === solution.length) return stopWatching();
    element("watch").textContent = "Stop";
    timer = setTimeout(() => watch(count + 1), SOLUTION_STEP_MS);
  }

  for (const [id, change] of [["back", -1], ["next", 1]]) {
    element(id).addEventListener("click", () => {
      showStep(step + change);
      announce(captions[step]);
    });
  }
  slider.addEventListener("input", () => showStep(slider.valueAsNumber));
  element("watch").addEventListener("click", () => {
    if (timer) return stopWatching();
    announce(`The best solution: ${solution.map((cell) => start.name(cell)).join("; ")}.`);
    watch(0);
  });
  element("review-controls").hidden = false;
  showStep(wasPlaying ? presses.length : 0);
}
