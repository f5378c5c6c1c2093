"""Answering those who have asked to join."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from puzzles.core import days
from puzzles.core.errors import Conflict, Missing
from puzzles.leagues import memberships
from puzzles.models.league import JoinRequest, League
from puzzles.players.models import Player


def requests_to(league: League, now: datetime) -> QuerySet[JoinRequest]:
    """Those who are waiting, then those who were declined, each from the earliest."""
    if league.is_over(days.date_at(now)):
        return league.requests.none()
    return league.requests.select_related("player").order_by("is_declined", "asked_at", "pk")


def requests_by(player: Player, now: datetime) -> QuerySet[JoinRequest]:
    asked = JoinRequest.objects.filter(player=player).select_related("league")
    return asked.exclude(league__ends_on__lt=days.date_at(now)).order_by("asked_at", "pk")


@transaction.atomic
def approve(owner: Player | None, league_id: UUID, player_id: int, now: datetime) -> None:
    """Also undoes a refusal. Approving twice is harmless."""
    league = memberships.locked_ownership(owner, league_id).league
    if memberships.members_of(league).filter(player__pk=player_id).exists():
        return
    asked = league.requests.filter(player__pk=player_id).first()
    if asked is None:
        raise Missing(_("That player is no longer waiting to join."))
    try:
        memberships.admit(league, asked.player, now, asked.team_id)
    except Conflict as refusal:
        if refusal.code != "too_many_leagues":
            raise
        detail = _("That player is in too many leagues, and must leave one first.")
        raise Conflict(refusal.code, detail) from None


@transaction.atomic
def decline(owner: Player | None, league_id: UUID, player_id: int) -> bool:
    """Whether they had a request. Another owner may have let them in."""
    league = memberships.locked_ownership(owner, league_id).league
    return bool(league.requests.filter(player__pk=player_id).update(is_declined=True))


def withdraw(player: Player, code: str) -> None:
    memberships.invited_to(code).requests.filter(player=player, is_declined=False).delete()
