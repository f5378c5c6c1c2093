"""Crowds, moderators, and a snapshot of everything that ranking stores."""

from django.contrib.auth.models import Permission

from puzzles.models import Attempt, ScoreCount
from puzzles.models.standings import PeriodTotal, Streak, Tally
from puzzles.standings import ranking, voiding
from tests.factories import make_player, play


def make_moderator(name="mod"):
    moderator = make_player(name, is_staff=True)
    powers = Permission.objects.filter(codename__in=["hide_player", "strike_attempt"])
    moderator.user_permissions.set(powers)
    return moderator


def crowd(daily, *overs, prefix="player"):
    """A new player for each number of moves over par, each slower than the one before."""
    players = [make_player(f"{prefix}{index}") for index in range(len(overs))]
    for index, (player, over) in enumerate(zip(players, overs, strict=True)):
        play(player, daily, over, seconds=60 + index)
    return players


def finish_recounts():
    while voiding.recount_some():
        pass


def stored_standings():
    return [
        set(Attempt.objects.values_list("pk", "ranked", "points")),
        set(ScoreCount.objects.exclude(players=0).values_list("daily", "score", "players")),
        set(PeriodTotal.objects.values_list("player", "period", "points", "days")),
        set(Streak.objects.values_list()),
        set(Tally.objects.exclude(players=0).values_list("table", "value", "players")),
    ]


def assert_equal_to_a_rebuild():
    kept = stored_standings()
    ranking.rebuild()
    assert kept == stored_standings()
