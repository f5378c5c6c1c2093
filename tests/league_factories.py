"""Leagues, cups and classes, made through the real rules."""

from puzzles.leagues import founding, memberships
from tests.factories import NOON


def make_league(owner, *members, name="Friday club", now=NOON, **plan):
    """`plan` is the rest of a `founding.Plan`, such as `kind="class"`."""
    league = founding.found(owner, founding.Plan(name, **plan), now).league
    for member in members:
        memberships.admit(league, member, now)
    return league


def member_names(league):
    """The owners first."""
    return [member.player.username for member in memberships.members_of(league)]
