// @ts-check
const all = /** @type {HTMLInputElement | null} */ (document.getElementById("tick-all"));
all?.addEventListener("change", () => {
  for (const box of document.getElementsByName("pupil"))
    Object.assign(box, { checked: all.checked });
});
