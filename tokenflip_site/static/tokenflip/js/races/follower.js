// @ts-check
// For a page that looks back on a race: go to the new lobby when the host calls a rematch.

import { get } from "../api.js";
import { dataIn } from "../dom.js";
import { RaceFeed } from "./feed.js";
import { followRematch, pageOf } from "./following.js";

const RETRY_MS = 3000;

async function follow() {
  const race = await get(`races/${dataIn("followed-race")}/`).catch((error) => {
    if (error.isTemporary) setTimeout(follow, RETRY_MS);
  });
  if (!race || race.me?.removed) return;
  // There was none when this page was made.
  if (race.rematch) location.assign(pageOf(race.rematch));
  else followRematch(new RaceFeed(race));
}

follow();
