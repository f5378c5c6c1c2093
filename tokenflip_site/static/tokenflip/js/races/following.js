// @ts-check
// Taking an open page along to the rematch, or to sign in and back.

/** @import { ApiError } from "../api.js" */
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

/**
 * The host is refused as a stranger once their sign-in has expired.
 * @param {ApiError} refusal Of something that the host asked for.
 */
export function signInIfExpired({ code }) {
  if (code === "not_host" || code === "members_only")
    location.assign(`/accounts/login/?next=${encodeURIComponent(location.pathname)}`);
}
