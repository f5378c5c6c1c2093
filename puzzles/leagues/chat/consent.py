"""An anonymous member is named in a league's chat only once they have agreed to that chat."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.core.errors import Conflict
from puzzles.leagues import memberships
from puzzles.models.chat import Webhook
from puzzles.models.league import League, Membership
from puzzles.players.models import Player


@dataclass(frozen=True)
class Choice:
    webhook: Webhook
    is_named: bool

    @property
    def chat_key(self) -> str:
        """Changes with the chat, and says nothing of its address."""
        return self.webhook.added_at.isoformat()


def unnamed_players(league: League) -> set[int]:
    """Someone who has left can no longer withdraw their consent, so it ends with their stay."""
    anonymous = league.memberships.filter(player__stays_anonymous=True)
    consents = Webhook.consents.through.objects.filter(webhook__league=league)
    agreed = consents.filter(membership__left_at=None).values("membership__player")
    return set(anonymous.exclude(player__in=agreed).values_list("player", flat=True))


def choice_of(membership: Membership) -> Choice | None:
    """None if this member has nothing to choose. In a class, the anonymous are never named."""
    if not membership.player.stays_anonymous or membership.league.is_class:
        return None
    webhook = Webhook.objects.filter(league=membership.league_id).first()
    return Choice(webhook, webhook.consents.contains(membership)) if webhook else None


@transaction.atomic
def choose(player: Player | None, league_id: UUID, chat_key: str, *, is_named: bool) -> None:
    # Held, so that the owner cannot replace the chat meanwhile.
    membership = memberships.locked_membership(player, league_id)
    choice = choice_of(membership)
    if choice and not is_named:
        choice.webhook.consents.remove(membership)
    elif choice and choice.chat_key == chat_key:
        choice.webhook.consents.add(membership)
    else:
        raise Conflict(
            "chat_changed",
            _("The chat or your settings have changed, so nothing was saved."),
        )
