"""Confirming email addresses, so that a mistyped one gives the account to nobody.

The address is the player's own field, and allauth's `EmailAddress` holds its state. An address
with no such row was stored before addresses were confirmed, or set by a superuser. It can still
reset the password, and its row is `primary` from the start so that it goes on doing so.
"""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from puzzles.players.models import Player


def note_new(player: Player) -> None:
    """Call it with each change of address. Links that were sent to the old one stop working."""
    EmailAddress.objects.filter(user=player).delete()
    if player.email:
        EmailAddress.objects.create(user=player, email=player.email)


def state_of(player: Player) -> EmailAddress:
    email = player.email.lower()
    EmailAddress.objects.filter(user=player).exclude(email=email).delete()
    return EmailAddress.objects.get_or_create(user=player, email=email, defaults={"primary": True})[
        0
    ]


def is_confirmed(player: Player) -> bool:
    confirmed = EmailAddress.objects.filter(user=player, email=player.email.lower(), verified=True)
    return bool(confirmed.exists())


def able_to_reset(players: QuerySet[Player]) -> QuerySet[Player]:
    waiting = EmailAddress.objects.filter(
        user=OuterRef("pk"), email=OuterRef("email"), verified=False, primary=False
    )
    return players.exclude(email="").filter(~Exists(waiting))


def can_reset(player: Player) -> bool:
    return able_to_reset(Player.objects.filter(pk=player.pk)).exists()


def confirmation_path(address: EmailAddress) -> str:
    return reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])
