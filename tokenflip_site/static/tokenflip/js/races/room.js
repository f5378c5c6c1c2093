// @ts-check
// Draws everything at a race but the game: the lobby, the countdown, the table and the results.
import { byId, shieldFromDoubleTap, write } from "../dom.js";
import { Parts } from "../play/parts.js";
import { drawLate, lateSolves } from "../runs/late.js";
import { formatClock } from "../time.js";
import { formatMoment, gettext, ngettext } from "../wording.js";
import { BoardList } from "./board-list.js";
import { Controls } from "./controls.js";
import { pageOf } from "./following.js";
import { placeOf, pointsOf, verdictOf } from "./ranks.js";
import { drawRemoved } from "./removed.js";
import { Standings } from "./standings.js";

/** @import { Facts } from "./facts.js" */
/** @import { RaceFeed } from "./feed.js" */
/** @import { Seat } from "./seat.js" */

const HOUR_MS = 3600_000;
const WHEN = { dateStyle: "full", timeStyle: "short" };

export class Room {
  #root = byId("room");
  #boards = new BoardList(byId("boards"));
  #standings = new Standings((id, nickname) => this.controls.remove(id, nickname));
  /** @type {string | undefined} */
  #nickname;
  #feed;
  #seat;

  /**
   * @param {RaceFeed} feed
   * @param {Seat} seat
   */
  constructor(feed, seat) {
    this.#feed = feed;
    this.#seat = seat;
    const parts = new Parts(this.#root, new AbortController().signal);
    // Start can come up where Rematch was tapped.
    shieldFromDoubleTap(this.#root);
    this.controls = new Controls(parts, seat, () => !feed.race.standings.length);
  }

  /** @param {Facts} facts */
  draw(facts) {
    const root = this.#root;
    const wasPlaying = !byId("race").hidden;
    root.hidden = facts.isPlaying;
    byId("race").hidden = !facts.isPlaying;
    if (facts.isPlaying) return;
    const { race, isOnline, isGone } = this.#feed;
    /** @type {Record<string, boolean>} */
    const holds = { ...facts, isGone, isOffline: !isOnline && !isGone };
    for (const part of root.querySelectorAll("[data-if]"))
      part.toggleAttribute("hidden", !holds[part.getAttribute("data-if") ?? ""]);
    root.classList.toggle("waiting", facts.isWaiting);
    root.classList.toggle("hosting", facts.isHost);
    this.#standings.draw(race, this.#seat.own.me?.id);
    drawRemoved(this.#seat.own.removed, (racer) => this.controls.send("readmit", { racer }));
    this.#drawTimes(facts);
    this.#drawOwn();
    if (facts.showsBoards) this.#boards.show(race.live ? race.standings.length : race.version);
    if (race.rematch) byId("rematch-link").setAttribute("href", pageOf(race.rematch));
    if (!wasPlaying) return;
    // The results come up under a finger that may still be tapping.
    shieldFromDoubleTap(root);
    /** @type {HTMLDialogElement | null} */ (document.querySelector("#race dialog"))?.close();
    byId("own-result").focus();
  }

  /** @param {Facts} facts */
  #drawTimes({ isTicking, isCountingDown, isScheduled }) {
    const { starts_at: start, ends_at: end } = this.#feed.race;
    const secondsTo = (/** @type {string} */ time) => Math.ceil(this.#feed.msUntil(time) / 1000);
    if (isTicking && end) write("room-clock", formatClock(secondsTo(end) * 1000));
    if (!start) return;
    if (isCountingDown)
      write("countdown", secondsTo(start) > 0 ? `${secondsTo(start)}` : gettext("Go!"));
    if (!isScheduled) return;
    const ms = secondsTo(start) * 1000;
    if (ms < HOUR_MS)
      // Translators: time is such as 4:59.
      write("schedule", gettext("The race starts in %(time)s.", { time: formatClock(ms) }));
    else
      write(
        "schedule",
        gettext("The race starts on %(when)s.", { when: formatMoment(start, WHEN) }),
      );
  }

  /** @param {string | null} verdict On a challenge's score to beat. It replaces the place. */
  #drawVerdict(verdict) {
    byId("my-place").hidden = byId("my-points").hidden = Boolean(verdict);
    for (const part of this.#root.querySelectorAll("[data-verdict]")) {
      const verdicts = part.getAttribute("data-verdict")?.split(" ");
      part.toggleAttribute("hidden", !verdicts?.includes(verdict ?? ""));
    }
    if (verdict) write("my-moves", String(this.#seat.own.me?.moves[0]));
  }

  #drawOwn() {
    const { row, own } = this.#seat;
    if (!row) return;
    const { race } = this.#feed;
    const standing = placeOf(race, row);
    // Translators: both are numbers of boards.
    const solved = gettext("You solved %(solved)s of %(total)s.", {
      solved: row.solved,
      total: race.board_count,
    });
    write(
      "my-place",
      standing
        ? // Translators: such as "2nd of 5".
          gettext("%(place)s of %(field)s", { place: standing.place, field: standing.field })
        : pointsOf(row),
    );
    const scored = ngettext(
      "You scored %(count)s point.",
      "You scored %(count)s points.",
      row.points,
    );
    write("my-points", standing ? `${solved} ${scored}` : solved);
    drawLate(race.final && own.run ? lateSolves(own.run.id, row.lane.length) : 0);
    this.#drawVerdict(verdictOf(race, row, own.me?.moves[0]));
    if (own.me?.nickname === this.#nickname) return;
    this.#nickname = own.me?.nickname;
    if (race.live) write("my-name", this.#nickname ?? "");
    for (const input of this.#root.querySelectorAll('[name="nickname"]'))
      Object.assign(input, { value: this.#nickname });
  }
}
