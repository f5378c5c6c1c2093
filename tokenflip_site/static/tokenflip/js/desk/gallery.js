// Ticking thumbnails: all at once, and a count of how many.
import { noteTicks } from "./ticks.js";

const gallery = document.getElementById("gallery");
const tickAll = document.getElementById("tick-all");

function count() {
  const boxes = gallery.querySelectorAll(".tile label input");
  const ticked = gallery.querySelectorAll(".tile input:checked").length;
  tickAll.checked = ticked === boxes.length;
  tickAll.indeterminate = ticked > 0 && !tickAll.checked;
  document.getElementById("ticked").textContent = ticked ? `(${ticked} ticked)` : "";
}

if (tickAll) {
  gallery.addEventListener("change", ({ target }) => {
    if (target === tickAll) gallery.querySelectorAll(".tile label input").forEach((box) => (box.checked = tickAll.checked));
    noteTicks();
    count();
  });
  count();
}
