// Watches a pending puzzle until a worker has verified it, or failed to.
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;
const holder = document.getElementById("stored");

function watch(wait) {
  const { status, url } = holder.firstElementChild.dataset;
  if (status !== "pending") return;
  setTimeout(async () => {
    const response = await fetch(url + location.search, { redirect: "error" }).catch(() => null);
    if (response?.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
      if (!fresh.isEqualNode(holder.firstElementChild)) holder.replaceChildren(fresh);
    }
    watch(Math.min(wait * 1.3, LONGEST_WAIT_MS));
  }, wait);
}

if (holder) {
  holder.setAttribute("aria-live", "polite");
  watch(FIRST_WAIT_MS);
}
