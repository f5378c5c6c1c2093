export const byId = (id) => document.getElementById(id);

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

export function onClick(button, handler) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && handler());
}

/** Brings the board into view after a control far from it has replaced it. */
export function revealBoard() {
  byId("board").scrollIntoView({ block: "nearest" });
}
