"""The pars that a player has found with each technique, in any kind of play.

Milestones, the course and Train all count them here, so they cannot disagree.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from puzzles.core import days
from puzzles.core.prepared import prepared
from puzzles.core.wording import worded_lazy
from puzzles.models import Attempt, Puzzle, attempt_kinds
from puzzles.models.attempt import AttemptQuerySet
from puzzles.players.models import Player
from solver.coach import SYMMETRY, TECHNIQUES, Technique

# Symmetry goes with any technique, so a mirrored board counts under both.
THEMES = {
    theme.name: Technique(theme.name, worded_lazy(theme.label), worded_lazy(theme.description))
    for theme in (*TECHNIQUES.values(), SYMMETRY)
}
TO_MASTER = 5
# From this many pars on, those before today are counted only once a day.
LONG_HISTORY = 60
_THEME_COLUMNS = ("puzzle__technique", "puzzle__pool_board__symmetric", "drill__lesson")


def found_by(player_id: int) -> AttemptQuerySet:
    """Pars with no help, on a board whose solution the site had not shown the player."""
    own = Attempt.objects.filter(player=player_id)
    # The lab stores a board anew each time that it is played, however it is turned.
    same_board = Puzzle.objects.filter(key=OuterRef(OuterRef("puzzle__key")))
    reviewed = own.filter(puzzle__in=same_board, ended_at__lte=OuterRef("started_at"))
    return own.filter(
        ~attempt_kinds.IS_TRIAL,
        ~Exists(reviewed.exclude(pk=OuterRef("pk"))),
        state=Attempt.State.SOLVED,
        score=F("puzzle__par"),
        assisted=False,
        previewed=False,
        struck_at=None,
    )


def themes_of(pars: AttemptQuerySet) -> Counter[str]:
    """Reads every row, so give it few."""
    return _count_themes(pars.values_list(*_THEME_COLUMNS))


def _count_themes(pars: Iterable[tuple[Any, ...]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for technique, is_symmetric, lesson in pars:
        counts[technique] += 1
        if is_symmetric or lesson == SYMMETRY.name:
            counts[SYMMETRY.name] += 1
    return counts


def count_with(theme: str, pars: AttemptQuerySet) -> int:
    """Stops at `TO_MASTER`."""
    return pars.filter(_needs(theme))[:TO_MASTER].count()


def themes_found_in(attempt: Attempt) -> Counter[str]:
    """Empty unless the attempt counts as a par."""
    return _count_themes(_par_itself(attempt.player_id, attempt.pk))


def is_first(attempt: Attempt) -> bool:
    return not _any_before(attempt.player_id, attempt.pk, attempt.ended_at)


def dailies_before(attempt: Attempt) -> int:
    return sum(_dailies_before(attempt.player_id, attempt.pk, attempt.ended_at))


def count_before(theme: str, attempt: Attempt) -> int:
    """Stops at `TO_MASTER`."""
    arguments = attempt.player_id, attempt.pk, attempt.ended_at
    if theme == SYMMETRY.name:
        return len(_symmetric_before(*arguments))
    return len(_with_technique_before(theme, *arguments))


def _before(player_id: int, attempt_id: UUID, ended_at: datetime) -> AttemptQuerySet:
    return found_by(player_id).filter(ended_at__lte=ended_at).exclude(pk=attempt_id)


@prepared
def _par_itself(player_id: int, attempt_id: UUID) -> QuerySet[Attempt, tuple[Any, ...]]:
    return found_by(player_id).filter(pk=attempt_id).values_list(*_THEME_COLUMNS)


@prepared
def _any_before(*attempt: Any) -> QuerySet[Attempt, tuple[int]]:
    return _before(*attempt).values_list("score")[:1]


@prepared
def _dailies_before(*attempt: Any) -> QuerySet[Attempt, int]:
    counted = _before(*attempt).filter(on_time=True).values("player").annotate(count=Count("pk"))
    return counted.values_list("count", flat=True)


@prepared
def _symmetric_before(*attempt: Any) -> QuerySet[Attempt, tuple[int]]:
    return _before(*attempt).filter(_needs(SYMMETRY.name)).values_list("score")[:TO_MASTER]


@prepared
def _with_technique_before(technique: str, *attempt: Any) -> QuerySet[Attempt, tuple[int]]:
    return _before(*attempt).filter(puzzle__technique=technique).values_list("score")[:TO_MASTER]


def by_theme(player: Player | None, now: datetime) -> dict[str, int]:
    """Each count stops at `TO_MASTER`."""
    counts = _count(player.pk, now) if player else Counter()
    return {theme: min(counts[theme], TO_MASTER) for theme in THEMES}


def _count(player_id: int, now: datetime) -> Counter[str]:
    pars, today = found_by(player_id), days.date_at(now)
    key, midnight = f"pars:{player_id}:{today}", days.begins_at(today)
    earlier = cache.get(key)
    if earlier is None:
        counts = themes_of(pars[:LONG_HISTORY])
        if counts.total() - counts[SYMMETRY.name] < LONG_HISTORY:
            return counts
        earlier = {name: count_with(name, pars.filter(ended_at__lt=midnight)) for name in THEMES}
        cache.set(key, earlier, days.ONE_DAY.total_seconds())
    counts = Counter(earlier)
    if wanted := [_needs(name) for name in THEMES if counts[name] < TO_MASTER]:
        counts += themes_of(pars.filter(reduce(or_, wanted), ended_at__gte=midnight))
    return counts


def _needs(theme: str) -> Q:
    if theme == SYMMETRY.name:
        return Q(puzzle__pool_board__symmetric=True) | Q(drill__lesson=theme)
    return Q(puzzle__technique=theme)
