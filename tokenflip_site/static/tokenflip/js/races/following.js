// @ts-check
// Taking an open page along to the rematch.

/** @import { RaceFeed } from "./feed.js" */

export const pageOf = (/** @type {string} */ code) => `/r/${code}`;

/**
 * Only a rematch that is called while the page is open, so that old results can still be read.
 * @param {RaceFeed} feed
 * @param {() => boolean} [isInvited]
 */
export function followRematch(feed, isInvited = () => true) {
  let known = feed.race.rematch;
  feed.addEventListener("change", () => {
    const { rematch } = feed.race;
    if (!rematch || rematch === known) return;
    known = rematch;
    if (isInvited()) location.assign(pageOf(rematch));
  });
}
