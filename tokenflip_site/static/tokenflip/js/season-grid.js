// A season can be wider than the screen, so open it with today, or else its last puzzle, in view.
const grid = document.querySelector(".season-grid");
const latest =
  grid.querySelector("thead [aria-current]") ?? [...grid.querySelectorAll("thead .day a")].at(-1)?.parentElement;

// Again whenever the width changes, as when a phone is turned.
new ResizeObserver(() => {
  if (latest) grid.scrollLeft += latest.getBoundingClientRect().right - grid.getBoundingClientRect().right;
  document.querySelector("[data-scroll-hint]").hidden = grid.scrollWidth <= grid.clientWidth;
}).observe(grid);
