// @ts-check
// The practice form asks for a par only when the challenge is an exact one.
const challenge = /** @type {HTMLSelectElement} */ (document.getElementById("id_challenge"));
const par = /** @type {HTMLElement} */ (document.getElementById("id_par")?.parentElement);

function draw() {
  par.hidden = challenge.value !== "par";
}

challenge.addEventListener("change", draw);
// After Back, the browser refills the form without a change event.
addEventListener("pageshow", () => setTimeout(draw));
draw();
