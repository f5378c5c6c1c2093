// @ts-check
// What is true of one person at a race just now. The page shows each part while its fact holds.

/** @import { Race } from "./feed.js" */
/** @import { Run } from "../runs/standing.js" */
/**
 * @typedef {object} Own What the API adds to a race for the caller.
 * @property {{id: number, nickname: string, removed: boolean, moves: number[]} | null} me
 * @property {(Run & {state: string}) | null} run
 * @property {boolean} is_host
 * @property {boolean} chose_boards
 * @property {{id: number, player: string}[]} removed Empty for all but the host.
 */
/**
 * @typedef {object} Moment
 * @property {number} msToStart Infinity while no start is set.
 * @property {"not begun" | "playing" | "ended"} play How far this page has taken the run.
 * @property {boolean} joinsByItself
 * @property {boolean} wantsControls A host who is playing has asked for them.
 */

const COUNTDOWN_MS = 5000;

/**
 * @param {Race} race
 * @param {Own} own
 * @param {Moment} moment
 */
export function factsOf(race, own, moment) {
  const { me, run, is_host: isHost, chose_boards: choseBoards } = own;
  const { msToStart, play, joinsByItself, wantsControls } = moment;
  const { live, locked: isLocked, final: isFinal, standings } = race;
  const isRemoved = Boolean(me?.removed);
  const isSeated = Boolean(me) && !isRemoved;
  const isOver = race.state === "ended";
  const isWaiting = race.state === "waiting" && msToStart > 0;
  const isAboutToStart = isWaiting && msToStart <= COUNTDOWN_MS;
  const hasBoardsLeft = isSeated && Boolean(run) && !run?.ended_at && play !== "ended";
  const hasGame = play === "playing" && !isRemoved && !isFinal;
  const isManaging = hasGame && isHost && wantsControls;
  const isPlaying = hasGame && !isManaging;
  const needsBoards = hasBoardsLeft && play === "not begun" && !isWaiting && !isOver;
  const isCountingDown = live && (needsBoards || (isAboutToStart && (isSeated || isHost)));
  const isOutside = !me && !isOver;
  const isAdmitted = isOutside && (isHost || !isLocked);
  const isEntering = !live && ((isAdmitted && joinsByItself) || needsBoards);
  const hasFinished = isSeated && !isWaiting && (!hasBoardsLeft || isOver);
  const isCalledOff = isFinal && race.starts_at === race.ends_at;
  const hasResults = isFinal && !isCalledOff;
  return {
    ...{ isHost, isLocked, isFinal, isRemoved, isPlaying, isWaiting, isCalledOff },
    ...{ needsBoards, isCountingDown, isEntering, isManaging },
    isOpen: !isFinal,
    isUnlocked: !isLocked,
    isEmpty: !standings.length,
    isLockedOut: isOutside && !isAdmitted,
    isScheduled: isWaiting && !isAboutToStart && msToStart < Infinity,
    isTicking: live && !isWaiting && !isOver && !isCountingDown,
    isWaitingPlayer: isSeated && isWaiting && !isHost,
    hasRacers: standings.length > 0,
    hasRemoved: own.removed?.length > 0,
    hasRematch: Boolean(race.rematch) && !isRemoved,
    hostsOpenRace: isHost && !isOver,
    hostMayJoin: isHost && isOutside,
    mayJoin: live && isAdmitted && !isHost,
    mayEnter: !live && isAdmitted && !isEntering,
    mayRename: live ? isSeated && isWaiting : hasFinished && !isOver,
    mayStart: isHost && isWaiting,
    mayRematch: isHost && isFinal && !race.rematch,
    showsRoom: !isCountingDown,
    showsInvitation:
      !isOver && !isEntering && (isHost || (isSeated && !isLocked && (isWaiting || !live))),
    showsStandings: !isEntering && !isCalledOff,
    showsLanes: !isWaiting && standings.length > 0,
    showsOwnResult: hasFinished && !isCalledOff,
    // A score to beat is met or missed, so there is no winner.
    showsPodium:
      hasResults && !race.score_to_beat && standings.some(({ rank, points }) => rank && points),
    showsBoards: hasResults || (!live && (hasFinished || choseBoards)),
    showsDownload: hasResults || (!live && (isHost || hasFinished) && standings.length > 0),
  };
}

/** @typedef {ReturnType<typeof factsOf>} Facts */
