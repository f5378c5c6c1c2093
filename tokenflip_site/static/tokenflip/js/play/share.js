// Sharing a result. Plain HTTP has no share sheet and no clipboard, so the text is always shown.

async function offer(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    if (await navigator.share({ text }).then(() => true, () => false)) return "Shared";
  }
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return "Copied";
  return null;
}

export function offerSharing(panel) {
  const element = (id) => panel.querySelector(`#${id}`);
  element("share")?.addEventListener("click", async () => {
    const box = element("share-text");
    element("share-box").hidden = false;
    const done = await offer(box.value);
    element("share-status").textContent = done ?? "Copy this text to share it";
    if (!done) box.select();
  });
}
