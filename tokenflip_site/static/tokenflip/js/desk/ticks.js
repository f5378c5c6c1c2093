// @ts-check
// Ticks on thumbnails, kept by puzzle through Back and a reload. A browser keeps them by place.

const boxes = /** @type {HTMLInputElement[]} */ ([
  ...document.querySelectorAll('.tile input[type="checkbox"]'),
]);

/** Call after changing ticks from a script. */
export function noteTicks() {
  for (const box of boxes) box.closest(".tile")?.classList.toggle("ticked", box.checked);
  const changed = boxes.filter((box) => box.checked !== box.defaultChecked).map((box) => box.value);
  history.replaceState({ ...history.state, changed }, "");
}

for (const box of boxes) {
  box.checked = box.defaultChecked !== Boolean(history.state?.changed?.includes(box.value));
  box.addEventListener("change", noteTicks);
}
noteTicks();
