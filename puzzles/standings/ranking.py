"""The one definition of a ranked attempt, and the upkeep of what is derived from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet

from puzzles.boards import scoring
from puzzles.core import bulk, locks
from puzzles.models import Attempt, Daily, ScoreCount
from puzzles.models.attempt_kinds import RANKS
from puzzles.models.standings import PeriodTotal, Streak, Tally
from puzzles.players.models import Player
from puzzles.standings.recount import PLAYERS_PER_BATCH, Recount

# Everything that ranking asks of an attempt, apart from an account.
EARNS_A_RANK = RANKS & Q(
    state=Attempt.State.SOLVED,
    on_time=True,
    assisted=False,
    previewed=False,
    claimed_late=False,
    struck_at__isnull=True,
    player__is_hidden=False,
    daily__voided_at__isnull=True,
)
RANKED = EARNS_A_RANK & Q(player__is_guest=False)


def shared_ranks(sorted_values: Iterable[object]) -> list[int]:
    """The ranks of values listed best first. Equal values share one: 1, 2, 2, 2, 5."""
    ranks: list[int] = []
    previous = None
    for place, value in enumerate(sorted_values, start=1):
        ranks.append(ranks[-1] if ranks and value == previous else place)
        previous = value
    return ranks


def is_shared(players_level: int, *, counts_the_asker: bool) -> bool:
    """Whether someone else holds the asker's rank. An unranked asker is not in the count."""
    others = players_level - 1 if counts_the_asker else players_level
    return others > 0


@transaction.atomic(savepoint=False)
def refresh(attempts: QuerySet[Attempt], also_on: Iterable[date] = ()) -> None:
    """Call after changing anything that RANKED reads, for the attempts that it touches.

    Take `lock_players` before the change, and refresh once in a transaction: see `locks`.
    Totals are recounted for the dates on which points have moved, and for those in `also_on`.
    """
    settled = _settle(attempts)
    if settled.players:
        bulk.add_players(ScoreCount, ["daily_id", "score"], settled.score_counts)
        Recount(settled.changed_days.union(also_on)).run(settled.players, settled.unlisted)


@transaction.atomic
def withdraw(attempts: QuerySet[Attempt]) -> None:
    """Take attempts out of every table and streak, before they are deleted."""
    player_ids = set(attempts.values_list("player", flat=True))
    locks.lock_players(player_ids)
    if attempts.filter(on_time=True).update(on_time=False):
        refresh(Attempt.objects.filter(player__in=player_ids))


@transaction.atomic
def rebuild(on_progress: Callable[[int, int], object] = lambda done, total: None) -> None:
    """Derive every rank, total, count and streak afresh from the attempts."""
    locks.lock_everyone()
    for model in (ScoreCount, PeriodTotal, Streak, Tally):
        model._default_manager.all().delete()
    Daily.objects.being_recounted().update(recount_after=None)
    recount = Recount(Daily.objects.counting().values_list("date", flat=True))
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    done = 0
    for batch in bulk.batches(player_ids, PLAYERS_PER_BATCH):
        settled = _settle(Attempt.objects.filter(player__gte=batch[0], player__lte=batch[-1]))
        recount.run(settled.players, settled.unlisted)
        done += len(batch)
        on_progress(done, len(player_ids))
    counts = Attempt.objects.filter(ranked=True).values_list("daily", "score").annotate(Count("pk"))
    bulk.upsert(ScoreCount, ["daily_id", "score"], ["players"], list(counts))


@dataclass
class _Settled:
    players: set[int] = field(default_factory=set)
    unlisted: set[int] = field(default_factory=set)
    changed_days: set[date] = field(default_factory=set)
    score_counts: Counter[tuple[int, int]] = field(default_factory=Counter)


def _settle(attempts: QuerySet[Attempt]) -> _Settled:
    """Correct `ranked` and `points`, and return the players, days and counts to update."""
    rows = attempts.filter(daily__isnull=False).values_list(
        *("pk", "score", "ranked", "points", "daily", "daily__date", "puzzle__par"),
        *("player", "player__is_guest", "player__is_hidden"),
        ExpressionWrapper(RANKED, BooleanField()),
    )
    settled = _Settled()
    by_points: defaultdict[int, list[UUID]] = defaultdict(list)
    for pk, score, was_ranked, had, daily_id, day, par, player_id, guest, hidden, ranked in rows:
        settled.players.add(player_id)
        if guest or hidden:
            settled.unlisted.add(player_id)
        points = scoring.points(par, score) if ranked else 0
        if (ranked, points) != (was_ranked, had):
            by_points[points].append(pk)
            settled.changed_days.add(day)
            settled.score_counts[daily_id, score] += ranked - was_ranked
    for points, pks in by_points.items():
        for batch in bulk.batches(pks, PLAYERS_PER_BATCH):
            Attempt.objects.filter(pk__in=batch).update(ranked=points > 0, points=points)
    return settled
