"""Where one player stands in the divisions: this week, and in the weeks gone by."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto

from django.db.models import QuerySet

from puzzles.core import rows
from puzzles.core.periods import Period
from puzzles.core.prepared import prepared
from puzzles.divisions import members, seating, tables, weeks
from puzzles.divisions.tables import Row, Score, Table
from puzzles.models.divisions import Seat, Tier
from puzzles.players.models import Player
from puzzles.standings.period_table import claimable_points


class State(StrEnum):
    SEATED = auto()
    # A guest with a solve, who is shown the place that signing up would bring.
    WOULD_BE = auto()
    # The week's first ranked solve will seat them.
    UNSEATED = auto()
    # The week's groups are not ready.
    SETTLING = auto()
    OPTED_OUT = auto()
    # Hidden by a moderator, or otherwise not allowed to take part.
    EXCLUDED = auto()


@dataclass(frozen=True)
class Standing:
    state: State
    week: Period
    tier: Tier
    table: Table | None = None
    me: Row | None = None

    @property
    def ends_at(self) -> datetime:
        return weeks.ends_at(self.week)

    @property
    def is_joint(self) -> bool:
        return bool(self.table and self.me and self.table.is_joint(self.me))


def of(player: Player | None, week: Period, now: datetime) -> Standing:
    if player and not player.is_guest:
        seat = rows.find(Seat, player=player.pk, monday=week.first)
        if seat and (seated := _at(seat, player)):
            return seated
        record = members.record_of(player)
        tier = Tier(record.tier)
        if not members.takes_part(player):
            return Standing(State.OPTED_OUT if record.opted_out else State.EXCLUDED, week, tier)
    else:
        tier = Tier.SPARK
    if not weeks.is_open(week):
        return Standing(State.SETTLING, week, tier)
    if player and player.is_guest and (claimable := claimable_points(player, week, now)):
        return _as_if_seated(player, week, claimable)
    return Standing(State.UNSEATED, week, tier)


def past_weeks(player: Player, limit: int, **filters: object) -> list[Standing]:
    """The settled weeks, newest first. `filters` are on the seat."""
    seats = Seat.objects.filter(player=player, tier_after__isnull=False, **filters).order_by(
        "-monday"
    )
    return [standing for seat in seats[:limit] if (standing := _at(seat, player))]


def news_for(player: Player) -> Seat | None:
    """The latest week whose end the player has not been shown."""
    return next(iter(_latest_news(player.pk)), None)


@prepared
def _latest_news(player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player_id, is_news=True).order_by("-monday")[:1]


def mark_news_as_read(player: Player, up_to: date) -> None:
    Seat.objects.filter(player=player, is_news=True, monday__lte=up_to).update(is_news=False)


def _at(seat: Seat, player: Player) -> Standing | None:
    """None while the player is not in their own table."""
    week = weeks.containing(seat.monday)
    table = tables.table_of(week, seat.division_id, player)
    me = table.rows_by_player.get(player.pk)
    return Standing(State.SEATED, week, Tier(seat.tier), table, me) if me else None


def _as_if_seated(guest: Player, week: Period, points_by_day: dict[date, int]) -> Standing:
    division_id = seating.with_room(week, Tier.SPARK).values_list("pk", flat=True).first()
    others = tables.table_of(week, division_id, guest).rows_by_player if division_id else {}
    score = Score.of(week, points_by_day.values())
    me = Row(guest.pk, str(guest), Tier.SPARK, True, points_by_day, score)
    return Standing(State.WOULD_BE, week, Tier.SPARK, Table(week, {**others, guest.pk: me}), me)
