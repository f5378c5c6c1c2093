"""Leagues, made through the real rules."""

from puzzles.leagues import memberships
from tests.factories import NOON


def make_league(owner, *members, name="Friday club", season="week", now=NOON):
    league = memberships.create(owner, name, season, now).league
    for member in members:
        memberships.join(member, league.invite_code, now)
    return league


def member_names(league):
    """The owner first."""
    return [member.player.username for member in memberships.members_of(league)]
