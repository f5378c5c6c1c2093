// @ts-check
// The overview. The server draws the progress, so the page reloads when that has changed.
import { byId } from "../dom.js";
import { learner, sendWaiting, unclaimed } from "./progress.js";

/** The lessons were once sections of this page. Returns whether the address names one. */
function followAnchor() {
  const slugs = new Map([...Object.entries(learner.first_names), ["census", "census"]]);
  const slug = slugs.get(location.hash.slice(1));
  if (slug) location.replace(`${location.pathname}${slug}/`);
  return Boolean(slug);
}

addEventListener("hashchange", followAnchor);
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("progress-saved", () => location.reload());

byId("left-here").hidden = !unclaimed.exist();
for (const [id, answer] of Object.entries({ claim: unclaimed.claim, disown: unclaimed.disown })) {
  byId(id).addEventListener("click", () => {
    byId("left-here").hidden = true;
    answer();
  });
}
if (!followAnchor()) sendWaiting();
