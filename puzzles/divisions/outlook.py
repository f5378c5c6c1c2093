"""What a player's place means for them: whom they have passed, and what it takes to move."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from puzzles.boards.scoring import POINTS_AT_PAR
from puzzles.core import days
from puzzles.divisions.tables import Row, Score, Table, Zone
from puzzles.models.divisions import Tier


class Prospect(StrEnum):
    NOT_PLAYED = auto()
    GOING_UP = auto()
    CAN_GO_UP = auto()
    CAN_STAY = auto()
    GOING_DOWN = auto()
    # Neither zone is theirs, and the days left cannot bring the upper one.
    STAYING = auto()
    AT_THE_TOP = auto()


@dataclass(frozen=True)
class Outlook:
    prospect: Prospect
    # The tier that the prospect is about.
    tier: Tier
    # What they lack, as the table stands. 0 if only the tie-break is against them.
    points: int = 0
    # With no zone in reach, the next player to catch. `points` is then their lead.
    rival: Row | None = None


def of(table: Table, me: Row, now: datetime) -> Outlook:
    if not me.has_played:
        return Outlook(Prospect.NOT_PLAYED, me.tier)
    if me.zone == Zone.UP:
        return Outlook(Prospect.GOING_UP, me.next_tier)
    if me.zone == Zone.DOWN:
        last_safe = table.rows[-table.places_down - 1]
        if _best_case(table, me, now) < last_safe.score:
            return Outlook(Prospect.GOING_DOWN, me.next_tier)
        return Outlook(Prospect.CAN_STAY, me.tier, _lacks(table, me, last_safe))
    if me.tier == Tier.SUN:
        return _with_a_rival(Prospect.AT_THE_TOP, table, me)
    last_up = table.rows[table.places_up - 1]
    if _best_case(table, me, now) < last_up.score:
        return _with_a_rival(Prospect.STAYING, table, me)
    return Outlook(Prospect.CAN_GO_UP, Tier(me.tier + 1), _lacks(table, me, last_up))


def passed_on(day: date, table: Table, me: Row) -> list[Row]:
    """Those whom this day's points have put the player ahead of, nearest first."""
    others = [points for date_played, points in me.points_by_day.items() if date_played != day]
    before = Score.of(table.week, others)
    return [row for row in table.rows if row.has_played and before <= row.score < me.score]


def _with_a_rival(prospect: Prospect, table: Table, me: Row) -> Outlook:
    ahead = [row for row in table.rows if row.points > me.points]
    if not ahead:
        return Outlook(prospect, me.tier)
    return Outlook(prospect, me.tier, ahead[-1].points - me.points, ahead[-1])


def _best_case(table: Table, me: Row, now: datetime) -> Score:
    """With par on every day that is left."""
    first = days.oldest_open_date(now)
    left = {first + timedelta(days=ahead) for ahead in range((table.week.last - first).days + 1)}
    unplayed = left.difference(me.points_by_day)
    return Score.of(table.week, [*me.points_by_day.values(), *[POINTS_AT_PAR] * len(unplayed)])


def _lacks(table: Table, me: Row, rival: Row) -> int:
    gap = rival.points - me.points
    loses_the_tie = me.score.all_points + gap < rival.score.all_points
    can_be_beaten = rival.points < table.week.total([POINTS_AT_PAR] * 7)
    return gap + (loses_the_tie and can_be_beaten)
