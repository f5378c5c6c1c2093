// Dragging one day onto another. The page of a day has a form that does the same.
const calendar = document.querySelector(".planner");
const form = document.getElementById("move");
let source = null;

const slotAt = (event) => event.target.closest?.("[data-slot]") ?? null;

function highlight(target) {
  for (const slot of calendar.children) slot.classList.toggle("drop-target", slot === target);
}

calendar.addEventListener("dragstart", (event) => (source = slotAt(event)));

for (const type of ["dragenter", "dragover"]) {
  calendar.addEventListener(type, (event) => {
    const target = source && slotAt(event) !== source ? slotAt(event) : null;
    highlight(target);
    if (target) event.preventDefault();
  });
}

calendar.addEventListener("drop", (event) => {
  event.preventDefault();
  form.elements.source.value = source.dataset.slot;
  form.elements.target.value = slotAt(event).dataset.slot;
  form.submit();
});

calendar.addEventListener("dragend", () => highlight((source = null)));
