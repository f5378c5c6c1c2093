// Sharing a result. Plain HTTP has no share sheet and no clipboard, so the text is always shown.
import { byId } from "../dom.js";
import { gettext } from "../wording.js";

const hasShareSheet = () => navigator.share && matchMedia("(pointer: coarse)").matches;

const CANCELLED = Symbol();

async function offer(text, picture) {
  if (hasShareSheet()) {
    const shared = picture ? { text, files: [picture] } : { text };
    const error = await navigator.share(shared).then(() => null, (error) => error);
    // Translators: says that a result has been shared.
    if (!error) return gettext("Shared");
    // The second is a tap while the sheet is already open.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return CANCELLED;
  }
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return gettext("Copied");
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
  // Fetched ahead, because Safari opens its sheet only straight after a tap. Without it, the text goes alone.
  let picture = null;
  pictureToShare(byId("share-picture")).then((file) => (picture = file), () => {});
  byId("share")?.addEventListener("click", async () => {
    const box = byId("share-text");
    const done = await offer(box.value, picture);
    if (done === CANCELLED) return;
    byId("share-box").hidden = false;
    byId("share-status").textContent = done ?? gettext("Copy this text to share it");
    byId("share-box").scrollIntoView({ block: "nearest" });
    if (!done) box.select();
  });
}
