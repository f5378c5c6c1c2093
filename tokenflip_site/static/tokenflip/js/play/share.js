// Sharing a result. Plain HTTP has no share sheet and no clipboard, so the text is always shown.

const hasShareSheet = () => navigator.share && matchMedia("(pointer: coarse)").matches;

async function offer(text, picture) {
  if (hasShareSheet()) {
    const shared = picture ? { text, files: [picture] } : { text };
    if (await navigator.share(shared).then(() => true, () => false)) return "Shared";
  }
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return "Copied";
  return null;
}

/** The picture that `link` saves, as a file, or null where a share sheet would not take one. */
async function pictureToShare(link) {
  const asFile = (parts) => new File(parts, link.download, { type: "image/png" });
  if (!link || !hasShareSheet() || !navigator.canShare?.({ files: [asFile([])] })) return null;
  const response = await fetch(link.href);
  return response.ok ? asFile([await response.blob()]) : null;
}

export function offerSharing(panel) {
  const element = (id) => panel.querySelector(`#${id}`);
  // Fetched ahead, because Safari opens its sheet only straight after a tap. Without it, the text goes alone.
  let picture = null;
  pictureToShare(element("share-picture")).then((file) => (picture = file), () => {});
  element("share")?.addEventListener("click", async () => {
    const box = element("share-text");
    element("share-box").hidden = false;
    const done = await offer(box.value, picture);
    element("share-status").textContent = done ?? "Copy this text to share it";
    element("share-box").scrollIntoView({ block: "nearest" });
    if (!done) box.select();
  });
}
