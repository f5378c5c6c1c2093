// @ts-check
// What the projector shows of a race at a given moment. Nothing here touches the page.

import { earnsMedal } from "../ranks.js";

/** @import { Race, Standing } from "../feed.js" */

const COUNTDOWN_MS = 5500;
const PAR_POINTS = 100;
// More lanes than this could not be read from the back of a room.
export const MOST_LANES = 10;
export const LEADERS = 5;
const TURN_MS = 5000;

/**
 * @param {Race} race
 * @param {(moment: string) => number} msUntil
 */
export function sceneOf(race, msUntil) {
  if (race.final && race.starts_at === race.ends_at) return "called-off";
  if (race.final)
    return race.standings.some((racer) => earnsMedal(race, racer)) ? "podium" : "no-winner";
  if (race.state === "ended" || (race.live && race.ends_at && msUntil(race.ends_at) <= 0))
    return "time-up";
  const msToStart = race.starts_at ? msUntil(race.starts_at) : Infinity;
  // The lanes open on the clock, and do not wait for word of it.
  if (race.state === "playing" || msToStart <= 0) return race.standings.length ? "lanes" : "lobby";
  return msToStart <= COUNTDOWN_MS ? "countdown" : "lobby";
}

/**
 * In a crowd the leaders stay, and the rest take turns below them.
 * @param {Standing[]} standings
 * @param {number} turn
 */
export function lanesShown(standings, turn) {
  if (standings.length <= MOST_LANES) return standings;
  const room = MOST_LANES - LEADERS;
  const turns = Math.ceil((standings.length - LEADERS) / room);
  const from = Math.min(LEADERS + (turn % turns) * room, standings.length - room);
  return [...standings.slice(0, LEADERS), ...standings.slice(from, from + room)];
}

/** @param {number} milliseconds */
export const turnAt = (milliseconds) => Math.floor(milliseconds / TURN_MS);

/**
 * @param {Standing} standing
 * @param {number} boardCount
 */
export const marksOf = ({ lane, finished }, boardCount) =>
  Array.from({ length: boardCount }, (_, board) => {
    if (board >= lane.length) return board === lane.length && !finished ? "in-play" : "ahead";
    if (!lane[board]) return "given-up";
    return lane[board] === PAR_POINTS ? "par" : "solved";
  });
