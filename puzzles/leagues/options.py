"""The options that an owner can change at any time."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.core.errors import Invalid
from puzzles.leagues import memberships
from puzzles.models.league import League
from puzzles.players.models import Player


def offered(league: League) -> tuple[str, str]:
    return "hides_table" if league.is_class else "needs_approval", "members_pick_teams"


@transaction.atomic
def choose(owner: Player | None, league_id: UUID, **chosen: bool | str) -> None:
    """Each is a field of `League`. One that is left out stays as it is."""
    league = memberships.locked_ownership(owner, league_id).league
    if league.is_class and not chosen.get("needs_approval", True):
        raise Invalid("is_class", _("A teacher always approves those who join a class."))
    if chosen.get("hides_table") and not league.is_class:
        raise Invalid("not_a_class", _("Only a class can hide its tables."))
    League.objects.filter(pk=league.pk).update(**chosen)
