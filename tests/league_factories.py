"""Leagues, made through the real rules."""

from puzzles.domain import leagues
from tests.factories import NOON


def make_league(owner, *members, name="Friday club", season="week", now=NOON):
    league = leagues.create(owner, name, season, now).league
    for member in members:
        leagues.join(member, league.invite_code, now)
    return league


def member_names(league):
    """The owner first."""
    return [member.player.username for member in leagues.members_of(league)]
