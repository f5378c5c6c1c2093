// @ts-check
// The menu on a narrow screen. A popover would do this, but Safari 16 and Firefox 115 have none.
const button = /** @type {HTMLElement | null} */ (document.querySelector(".menu-button"));

const isOpen = () => button?.getAttribute("aria-expanded") === "true";

/** @param {boolean} open */
const show = (open) => button?.setAttribute("aria-expanded", String(open));

// On the way down, so that the tap which closes the menu does not also press a token.
addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target === button) return show(!isOpen());
    if (!isOpen() || !button?.offsetParent || target.closest(".site-header")) return;
    event.preventDefault();
    event.stopPropagation();
    show(false);
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !isOpen()) return;
  show(false);
  button?.focus();
});
addEventListener("focusin", (event) => {
  // A pointer's focus comes before its click, which must still find the menu open.
  if (/** @type {Element} */ (event.target).matches?.("main :focus-visible")) show(false);
});
addEventListener("pagehide", () => show(false));
