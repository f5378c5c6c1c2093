// A season can be wider than the screen, so open it with its latest puzzle in view.
const grid = document.querySelector(".season-grid");
const latest = [...grid.querySelectorAll("thead .day:has(a)")].at(-1);
if (latest) grid.scrollLeft = latest.offsetLeft + latest.offsetWidth - grid.clientWidth;
document.querySelector("[data-scroll-hint]").hidden = grid.scrollWidth <= grid.clientWidth;
