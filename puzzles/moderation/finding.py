"""The moderators' lists of attempts, written so that their time does not grow with the table.

SQLite seldom has statistics, and picks badly among joins. So each list reads one table, by the
index that `models.moderation` gives it, and asks about players and days in subqueries.
"""

from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from puzzles.core import days
from puzzles.models import Attempt, Daily, ScoreCount
from puzzles.models.moderation import SOLVED_FIRST, STRUCK, UNRANKED_SOLVE
from puzzles.moderation import verdicts
from puzzles.players.models import Player

# With more players than this, the newest attempts soon fill a page. With fewer, they may not.
FEW_PLAYERS = 20


def first_attempts() -> QuerySet[Attempt]:
    """Accounts' only. Other kinds count for nothing, and a test play would give away an answer."""
    return _played_by(Attempt.objects.firsts(), Player.objects.accounts())


def among_the_few(found: QuerySet[Attempt], condition: Q) -> QuerySet[Attempt]:
    """Start from the few that meet a condition, instead of testing every attempt in order."""
    return found.filter(pk__in=Attempt.objects.filter(condition).values("pk"))


def by_name(found: QuerySet[Attempt], text: str) -> QuerySet[Attempt]:
    named = Player.objects.accounts().filter(verdicts.name_contains(text))
    ids = list(named.values_list("pk", flat=True)[: FEW_PLAYERS + 1])
    return found.filter(player__in=ids) if len(ids) <= FEW_PLAYERS else _played_by(found, named)


def between(found: QuerySet[Attempt], first: date | None, end: date | None) -> QuerySet[Attempt]:
    """Attempts at the dailies from `first` up to, but not including, `end`."""
    dailies = Daily.objects.filter(date__gte=first or date.min, date__lt=end or date.max)
    earliest = dailies.order_by("date").values_list("date", flat=True).first()
    if earliest is None:
        return found.none()
    # None began before its day. The slack allows for a change of the site's time zone.
    recent = found.filter(started_at__gte=days.begins_at(earliest) - 2 * days.ONE_DAY)
    return _at(recent, dailies)


def solves(
    *, day: date | None, player_id: int | None, only: Q | None = None, struck: bool | None = None
) -> tuple[QuerySet[Attempt], int]:
    """Accounts' solved first attempts, newest first, and how many there are."""
    found = first_attempts().filter(SOLVED_FIRST).order_by("-ended_at", "pk")
    if player_id:
        found = found.filter(player=player_id)
    if struck is False:
        found = found.exclude(STRUCK)
    dailies = Daily.objects.filter(date=day) if day else Daily.objects.all()
    if few := (STRUCK if struck else only):
        found = among_the_few(found, few)
    if few or player_id:
        found = _at(found, dailies) if day else found
        return found, found.count()
    on_day = Q(daily=dailies.values_list("pk", flat=True).first() or 0) if day else Q()
    # The standings have counted the ranked ones, which are most of them.
    ranked = ScoreCount.objects.filter(on_day).aggregate(sum=Sum("players", default=0))["sum"]
    unranked = Attempt.objects.filter(UNRANKED_SOLVE, on_day, player__in=Player.objects.accounts())
    left_out = solves(day=day, player_id=None, struck=True)[1] if struck is False else 0
    return found.filter(on_day), ranked + unranked.count() - left_out


def _at(found: QuerySet[Attempt], dailies: QuerySet[Daily]) -> QuerySet[Attempt]:
    return found.filter(Exists(dailies.filter(pk=OuterRef("daily"))))


def _played_by(found: QuerySet[Attempt], players: QuerySet[Player]) -> QuerySet[Attempt]:
    return found.filter(Exists(players.filter(pk=OuterRef("player"))))
