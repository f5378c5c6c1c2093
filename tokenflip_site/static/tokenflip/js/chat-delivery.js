// @ts-check
// While a test post is waiting, keeps the account of its delivery up to date.
const LONGEST_PAUSE_MS = 15_000;

/** @param {HTMLElement} delivery */
async function follow(delivery) {
  let pause = 700;
  while (delivery.querySelector("[data-testing]")) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS);
    const html = await fetch(delivery.dataset.from ?? "")
      .then((response) => (response.status < 500 ? response.text() : null))
      .catch(() => null);
    if (html === null) continue;
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("delivery");
    // The webhook has been removed in another tab, or the sign-in has expired.
    if (!fresh) return location.reload();
    // A screen reader announces every change, so make none that says nothing new.
    if (fresh.innerHTML !== delivery.innerHTML) delivery.replaceChildren(...fresh.childNodes);
  }
}

const delivery = document.getElementById("delivery");
if (delivery) follow(delivery);
