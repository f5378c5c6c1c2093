"""Working out one day's figures from its attempts. It only reads, so it holds up no press."""

from collections import defaultdict
from datetime import date

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, When

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt, Daily
from puzzles.models.attempt_kinds import IS_TRIAL, RANKS
from puzzles.players.models import Player

# By the names of DayTotal's fields. Those of different players can be added.
Figures = defaultdict[str, float]

_PLAY = Attempt.objects.exclude(IS_TRIAL)
# Each half has an index by start of its own.
_HALVES = (RANKS, ~RANKS)
_OWN_PLAY = _PLAY.filter(player=OuterRef("pk"))


def first_day_of_play() -> date | None:
    starts = (
        _PLAY.filter(half).order_by("started_at").values_list("started_at", flat=True).first()
        for half in _HALVES
    )
    return min((days.date_at(start) for start in starts if start), default=None)


def figures_of(day: date, *, is_over: bool, only: Player | None = None) -> Figures:
    """Once it `is_over`, an attempt that is still unfinished counts as given up."""
    figures: Figures = defaultdict(int)
    play = _PLAY.filter(days.during("started_at", day, day))
    accounts = Player.objects.accounts().filter(days.during("date_joined", day, day))
    if only:
        play, accounts = play.filter(player=only), accounts.filter(pk=only.pk)
    elif deleted := list(Player.objects.deleted().values_list("pk", flat=True)):
        # Their share was set aside when they were deleted, and their attempts are about to go.
        play = play.exclude(player__in=deleted)
    _count_players(figures, day, play)
    _count_daily(figures, day, play, is_over)
    # Play from before an account was made can only have come with a guest.
    as_a_guest = _OWN_PLAY.filter(started_at__lt=OuterRef("date_joined"))
    figures["sign_ups"] = accounts.filter(Exists(as_a_guest)).count()
    return figures


def _count_players(figures: Figures, day: date, play: QuerySet[Attempt]) -> None:
    week = Period.containing(Span.WEEK, day)
    earlier = _OWN_PLAY.filter(started_at__lt=days.begins_at(day)).values("started_at")
    # The search stops at a regular's first old attempt, so a long history costs no more.
    is_regular = Exists(_OWN_PLAY.filter(started_at__lt=days.begins_at(week.previous.first)))
    first, latest = (
        Case(When(~is_regular, then=Subquery(earlier.order_by(order)[:1])))
        for order in ("started_at", "-started_at")
    )
    at_dailies, elsewhere = (play.filter(half).values("player") for half in _HALVES)
    present = Player.objects.filter(pk__in=at_dailies.union(elsewhere))
    for regular, first_at, latest_at in present.values_list(is_regular, first, latest):
        figures["players"] += 1
        if first_at:
            figures["back_next_day"] += days.date_at(first_at) == day - days.ONE_DAY
            figures["back_next_week"] += days.date_at(latest_at) < week.first
        elif not regular:
            figures["newcomers"] += 1


def _count_daily(figures: Figures, day: date, play: QuerySet[Attempt], is_over: bool) -> None:
    daily = Daily.objects.published().select_related("puzzle").filter(date=day).first()
    if daily is None:
        return
    par = daily.puzzle.proven_par
    tried = Q(on_time=True) | Q(score__gt=0) if is_over else Q(on_time=True)
    tries = play.filter(
        RANKS, tried, daily=daily, previewed=False, struck_at=None, player__is_hidden=False
    )
    endings = tries.values_list("state", "on_time", "assisted", "score")
    for state, on_time, assisted, score, count in endings.annotate(Count("pk")):
        figures["tries"] += count
        if state != Attempt.State.SOLVED or not on_time:
            figures["give_ups"] += count
        elif not assisted:
            figures["at_par"] += count * (score == par)
            figures["efficiency"] += count * par / score
