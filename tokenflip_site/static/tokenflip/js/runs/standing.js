// @ts-check
// Where a run stands, counting what was played here and has not reached the server yet.
import { replay } from "../play/scoring.js";
import { Position } from "../position.js";

/**
 * @typedef {object} RunAttempt
 * @property {string} id
 * @property {number} number
 * @property {string[]} board
 * @property {boolean} [wrap]
 * @property {any} [shapes]
 * @property {number} par
 * @property {number[]} presses
 * @property {string} state
 * @property {"cleared" | "missed" | "unfinished" | null} outcome
 */
/**
 * As puzzles/runs/description.py gives it.
 * @typedef {object} Run
 * @property {string} id
 * @property {number | null} misses_allowed
 * @property {boolean} par_is_limit
 * @property {string} now
 * @property {string | null} ends_at
 * @property {string | null} ended_at
 * @property {RunAttempt[]} attempts
 */
/**
 * @typedef {object} Play
 * @property {number[]} presses
 * @property {boolean} [gaveUp]
 * @property {number} [endedAt] When the board ended here, by the device's clock.
 * @property {number} [solvedNumber] Its number in the run, once it is solved here.
 * @property {boolean} [wasHeld] Its ending had to wait for the network.
 */

/**
 * The server's rule, repeated so that a board ends before the server has heard.
 * @param {Run} run
 * @param {RunAttempt} attempt
 * @param {Play} play
 */
export function outcomeOf(run, attempt, { presses, gaveUp }) {
  if (attempt.state !== "playing") return attempt.outcome;
  if (new Position(attempt).press(...presses).isSolved) return "cleared";
  return gaveUp || (run.par_is_limit && replay(presses).score >= attempt.par) ? "missed" : null;
}

/**
 * What was played here if it carries on from the server's presses, or else the server's.
 * @param {RunAttempt} attempt
 * @param {Play | undefined} here
 * @returns {Play}
 */
export function playOf(attempt, here) {
  const agrees = attempt.presses.every((cell, index) => here?.presses[index] === cell);
  return here && agrees && attempt.state === "playing" ? here : { presses: attempt.presses };
}

/**
 * @param {Run} run
 * @param {Record<string, Play>} plays By attempt.
 */
export function standingOf(run, plays) {
  const outcomes = run.attempts.map((each) => outcomeOf(run, each, playOf(each, plays[each.id])));
  const count = (/** @type {string} */ outcome) => outcomes.filter((it) => it === outcome).length;
  const misses = count("missed");
  const isOver = Boolean(run.ended_at) || misses >= (run.misses_allowed ?? Infinity);
  const current = isOver ? undefined : run.attempts[outcomes.indexOf(null)];
  return { cleared: count("cleared"), misses, isOver, current };
}

/**
 * Answers arrive in any order, and may hold only some attempts. Each keeps its furthest state.
 * @param {Run} run
 * @param {Partial<Run> & {attempts: RunAttempt[]}} answer
 * @returns {Run}
 */
export function merged(run, answer) {
  const attempts = [...run.attempts];
  for (const attempt of answer.attempts) {
    const known = attempts[attempt.number - 1];
    const isBehind =
      known && (known.state !== "playing" || known.presses.length > attempt.presses.length);
    if (!isBehind || attempt.outcome) attempts[attempt.number - 1] = attempt;
  }
  return { ...run, ended_at: run.ended_at ?? answer.ended_at ?? null, attempts };
}
