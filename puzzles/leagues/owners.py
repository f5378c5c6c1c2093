"""Changing who runs a league."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.core.errors import Conflict
from puzzles.leagues import memberships
from puzzles.models.chat import Webhook
from puzzles.models.league import Membership
from puzzles.players.models import Player


@transaction.atomic
def add_owner(owner: Player | None, league_id: UUID, player_id: int, now: datetime) -> None:
    ownership = memberships.locked_ownership(owner, league_id)
    member = memberships.member_of(ownership.league, player_id)
    if member.is_owner:
        return
    memberships.require_own_account(member)
    if ownership.league.is_class:
        # A teacher's stay is a new one, so that finished seasons keep them in their tables.
        memberships.end_stay(member, now)
        member = Membership(
            league=member.league, player=member.player, competes=False, joined_at=now
        )
    _promote(member, ownership)


@transaction.atomic
def remove_owner(owner: Player | None, league_id: UUID, player_id: int, now: datetime) -> None:
    """They stay a member, but a former teacher leaves the class."""
    member = memberships.member_of(memberships.locked_ownership(owner, league_id).league, player_id)
    if not member.is_owner:
        return
    if not memberships.co_owners(member).exists():
        raise Conflict("last_owner", _("Nobody else runs it yet. Add someone before you stop."))
    if member.league.is_class:
        memberships.end_stay(member, now)
    else:
        memberships.demote(member)


@transaction.atomic
def hand_over(owner: Player | None, league_id: UUID, player_id: int) -> None:
    ownership = memberships.locked_ownership(owner, league_id)
    heir = memberships.member_of(ownership.league, player_id)
    if ownership.league.is_class:
        raise Conflict("is_class", _("To hand a class over, add a teacher and then leave."))
    if heir != ownership:
        _promote(heir, ownership)
        memberships.demote(ownership)


def _promote(member: Membership, by: Membership) -> None:
    _require_active(member)
    Webhook.objects.filter(league=by.league, added_by=None).update(added_by=by)
    member.is_owner = True
    member.save()


def _require_active(member: Membership) -> None:
    if not member.player.is_active:
        raise Conflict("inactive", _("That player can no longer sign in."))
