// @ts-check
// The row of buttons under a lesson.

/** @typedef {{label: string, action: () => unknown, isMain?: boolean}} Action */

/**
 * Replace a row's buttons. The keyboard's focus stays in the row, on the last of them.
 * @param {HTMLElement} row
 * @param {Action[]} actions
 */
export function drawButtons(row, actions) {
  const hadFocus = row.contains(document.activeElement);
  const buttons = actions.map(({ label, action, isMain }) => {
    const className = isMain ? "button primary" : "button";
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className,
      textContent: label,
    });
    button.addEventListener("click", action);
    return button;
  });
  row.replaceChildren(...buttons);
  row.hidden = !buttons.length;
  if (hadFocus) buttons.at(-1)?.focus({ preventScroll: true });
}
