"""Ending one week and beginning the next, in short transactions.

Each transaction checks under the week's lock that its work is still to do, and all progress is in
the database. Weeks are taken in order, and nothing depends on when the work is done. So it can be
repeated, interrupted, shared between workers or started weeks late, and the groups are the same.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from django.db import transaction

from puzzles.core import bulk, days, locks
from puzzles.core.periods import Period
from puzzles.divisions import seating, tables, weeks
from puzzles.divisions.weeks import Stage
from puzzles.models import Daily
from puzzles.models.divisions import Division, DivisionWeek, PlayerTier, Seat

DIVISIONS_AT_ONCE = 40
LATE_JOINERS_AT_ONCE = 200


def settle(now: datetime) -> None:
    """Do all that is owed."""
    for _ in steps(now):
        pass


def steps(now: datetime) -> Iterator[None]:
    """Do all that is owed, yielding after each transaction. The caller may stop at any."""
    while True:
        latest = DivisionWeek.objects.order_by("monday").last()
        if latest is None or latest.stage == Stage.SETTLED:
            monday = weeks.containing(days.date_at(now)).first
            if latest:
                monday = weeks.containing(latest.monday).following.first
            if not days.has_closed(monday - days.ONE_DAY, now):
                return
            DivisionWeek.objects.get_or_create(monday=monday)
            continue
        week = weeks.containing(latest.monday)
        if latest.stage == Stage.FORMING:
            if _is_being_recounted(week.previous):
                return
            yield from _form(week)
        elif latest.stage == Stage.SEATING:
            yield from _seat_late_joiners(week, Stage.SEATING)
            _advance(week, Stage.SEATING, Stage.OPEN)
        elif latest.stage == Stage.OPEN:
            # Some results become ranked without a solve, such as when a player is unhidden.
            yield from _seat_late_joiners(week, Stage.OPEN)
            if now < weeks.ends_at(week) or _is_being_recounted(week):
                return
            _close(week)
        else:
            yield from _award(week)


@transaction.atomic
def replay_from(day: date, now: datetime) -> None:
    """Forget every division and tier, and work them out again from this day's week on."""
    Seat.objects.all().delete()
    for model in (Division, DivisionWeek, PlayerTier):
        model._default_manager.all().delete()
    DivisionWeek.objects.create(monday=min(weeks.containing(day), weeks.running_at(now)).first)
    settle(now)


def _is_being_recounted(week: Period) -> bool:
    """After a day is voided or restored, the week's totals are right only once this is over."""
    return Daily.objects.being_recounted().filter(date__range=(week.first, week.last)).exists()


def _advance(week: Period, stage: Stage, following: Stage) -> None:
    DivisionWeek.objects.filter(monday=week.first, stage=stage).update(stage=following)


def _form(week: Period) -> Iterator[None]:
    made = seating.last_number(week)
    groups = list(seating.cut(seating.awaiting_the_cut(week)))
    for batch in bulk.batches(groups, DIVISIONS_AT_ONCE):
        with transaction.atomic():
            locks.lock_players([pk for group in batch for pk in group])
            if not weeks.lock(week, Stage.FORMING) or seating.last_number(week) != made:
                # Another worker has got ahead, so this cut is out of date.
                return
            seating.seat_groups(week, batch)
            made = seating.last_number(week)
        yield
    _advance(week, Stage.FORMING, Stage.SEATING)


def _seat_late_joiners(week: Period, stage: Stage) -> Iterator[None]:
    for batch in bulk.batches(seating.awaiting_a_late_seat(week), LATE_JOINERS_AT_ONCE):
        with transaction.atomic():
            locks.lock_players(batch)
            if not weeks.lock(week, stage):
                return
            seating.seat_late(week, batch)
        yield


@transaction.atomic
def _close(week: Period) -> None:
    # Waits for any last solve that is still being saved.
    locks.lock_everyone()
    _advance(week, Stage.OPEN, Stage.CLOSING)


def _award(week: Period) -> Iterator[None]:
    unsettled = Division.objects.filter(monday=week.first, is_settled=False).order_by("number")
    for batch in bulk.batches(list(unsettled.values_list("pk", flat=True)), DIVISIONS_AT_ONCE):
        seated = list(Seat.objects.filter(division__in=batch).values_list("player", flat=True))
        with transaction.atomic():
            locks.lock_players(seated)
            if not weeks.lock(week, Stage.CLOSING):
                return
            _award_tiers(week, list(unsettled.filter(pk__in=batch).values_list("pk", flat=True)))
        yield
    _advance(week, Stage.CLOSING, Stage.SETTLED)


def _award_tiers(week: Period, division_ids: Sequence[int]) -> None:
    by_outcome = defaultdict(list)
    moved = []
    for table in tables.tables_of(week, division_ids).values():
        for player_id, row in table.rows_by_player.items():
            by_outcome[row.next_tier.value, row.has_played].append(player_id)
            if row.zone:
                moved.append((player_id, row.next_tier.value))
    for (tier, has_played), player_ids in by_outcome.items():
        seats = Seat.objects.filter(monday=week.first, player__in=player_ids)
        seats.update(tier_after=tier, is_news=has_played)
    bulk.upsert(PlayerTier, ["player_id"], ["tier"], moved)
    Division.objects.filter(pk__in=division_ids).update(is_settled=True)
