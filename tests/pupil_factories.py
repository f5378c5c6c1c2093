"""Classes and pupils, made through the real rules."""

from django.test import Client

from puzzles.leagues import memberships
from puzzles.pupils import roster
from tests.factories import NOON


def make_class(teacher, *names, name="Class 5B", now=NOON):
    """The class, and a card for each name, with its `player`, `name` and `code`."""
    league = memberships.create(teacher, name, "week", now, kind="class").league
    return league, roster.add(teacher, league.pk, names, now) if names else []


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def add_teacher(league, player, now=NOON):
    return league.memberships.create(player=player, is_owner=True, competes=False, joined_at=now)
