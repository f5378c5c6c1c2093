// A season can be wider than the screen, so open it with today, or else its last puzzle, in view.
const grid = document.querySelector(".season-grid");
const days = [...grid.querySelectorAll("thead .day")];
const latest = grid.querySelector("thead [aria-current]") ?? days.findLast((day) => day.querySelector("a"));
const forwards = getComputedStyle(grid).direction === "rtl" ? -1 : 1;

/** As if the page ran from left to right. */
function box(element) {
  const { left, right } = element.getBoundingClientRect();
  return forwards > 0 ? { left, right } : { left: -right, right: -left };
}

function showLatest() {
  const edge = box(grid.querySelector(".total")).right;
  const room = box(grid).right - edge;
  // Begin with a whole column: half of 100 reads as 00.
  const first = days.find((day) => box(latest).right - box(day).left <= room) ?? latest;
  grid.scrollLeft += forwards * (box(first).left - edge);
}

// Again whenever the width changes, as when a phone is turned.
new ResizeObserver(() => {
  if (latest) showLatest();
  document.querySelector("[data-scroll-hint]").hidden = grid.scrollWidth <= grid.clientWidth;
}).observe(grid);
