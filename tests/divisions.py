"""Weeks of results in bulk, and a snapshot of what the divisions store."""

from datetime import date, timedelta

from puzzles.core import days
from puzzles.divisions import settling, standing, weeks
from puzzles.models import Daily
from puzzles.models.divisions import Division, PlayerTier, Seat
from puzzles.players.models import Player
from tests.factories import at, make_daily, play

MONDAY = date(2027, 2, 1)


def day(offset):
    return MONDAY + timedelta(days=offset)


def week_begins(number):
    """The first moment at which the week before is over. Week 0 begins on MONDAY."""
    return days.closes_at(day(7 * number - 1))


def settle(week_number):
    settling.settle(week_begins(week_number))


def daily_on(offset):
    return Daily.objects.filter(date=day(offset)).first() or make_daily(day(offset), side=5)


def people(count, tier=None, prefix="p"):
    players = [Player.objects.create(username=f"{prefix}{index:02}") for index in range(count)]
    if tier:
        PlayerTier.objects.bulk_create(PlayerTier(player=each, tier=tier) for each in players)
    return players


def play_in_order(players, offset, overs=None):
    """By default each scores worse than the one before."""
    daily = daily_on(offset)
    for index, player in enumerate(players):
        play(player, daily, overs[index] if overs else index, seconds=60 + index)


def standing_of(player, offset):
    return standing.of(player, weeks.containing(day(offset)), at(day(offset)))


def groups(week_number):
    divisions = Division.objects.filter(monday=day(7 * week_number)).order_by("number")
    return [sorted(each.seats.values_list("player__username", flat=True)) for each in divisions]


def tiers(players):
    stored = dict(PlayerTier.objects.values_list("player", "tier"))
    return [stored.get(player.pk, 1) for player in players]


def stored_divisions():
    seats = Seat.objects.values_list(
        "monday", "division__number", "player", "tier", "joined_late", "tier_after", "is_news"
    )
    divisions = Division.objects.values_list("monday", "number", "tier", "seats_taken")
    return set(seats), set(divisions), set(PlayerTier.objects.values_list("player", "tier"))
