// @ts-check
// Runs each form marked data-passkey: asks the site for a challenge, and sends the device's answer.
import { gettext } from "./wording.js";

// Browsers keep passkeys for host names only, and only over HTTPS or on localhost.
const isAddress = /^[\d.]+$|^\[/.test(location.hostname);
const canUse = isSecureContext && "PublicKeyCredential" in window && !isAddress;

for (const part of document.querySelectorAll(
  canUse ? "[data-with-passkeys]" : "[data-without-passkeys]",
)) {
  part.removeAttribute("hidden");
}

/**
 * Nothing if the site gives none. Sending the form then brings the page that says why.
 * @param {HTMLFormElement} form
 */
async function challengeFor(form) {
  const body = new FormData(form);
  body.set("challenge", "");
  const reply = await fetch(form.action, { method: "POST", body, redirect: "manual" });
  const challenge = await reply.json().catch(() => ({}));
  return challenge.publicKey ? challenge : null;
}

/** @param {unknown} error */
function inWords(error) {
  if (error instanceof TypeError)
    return gettext("The site cannot be reached just now. Please try again.");
  if (error instanceof DOMException && error.name === "InvalidStateError")
    return gettext("This device already has a passkey for your account.");
  return gettext("No passkey was used, and nothing was changed. You can try again.");
}

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (
  document.querySelectorAll("form[data-passkey]")
)) {
  const trouble = /** @type {HTMLElement} */ (form.querySelector("[data-passkey-trouble]"));
  const answer = /** @type {HTMLInputElement} */ (form.elements.namedItem("credential"));
  let isBusy = false;
  addEventListener("pageshow", () => {
    isBusy = false;
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    trouble.hidden = true;
    try {
      const challenge = await challengeFor(form);
      // allauth's script, which turns JSON into the browser's binary types and back.
      const { create, get } = /** @type {any} */ (window).webauthnJSON;
      const ask = form.dataset.passkey === "create" ? create : get;
      answer.value = challenge ? JSON.stringify(await ask(challenge)) : "";
      form.submit();
    } catch (error) {
      isBusy = false;
      trouble.hidden = false;
      trouble.textContent = inWords(error);
    }
  });
}
