"""An account's ways of signing in: a password, passkeys and the site's provider. One must stay."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from puzzles.accounts import lifecycle
from puzzles.core import locks
from puzzles.core.errors import Conflict
from puzzles.players.models import Player

MAX_PASSKEYS = 20
MAX_PASSKEY_NAME_LENGTH = 40
# allauth's name for the site's one provider.
PROVIDER_ID = "oidc"


def passkeys_of(player: Player) -> QuerySet[Any]:
    passkeys: QuerySet[Any] = Authenticator.objects.filter(user=player).order_by("pk")
    return passkeys


def provider_name() -> str:
    """Empty if the site has none."""
    return settings.OIDC.name if settings.OIDC else ""


def is_linked(player: Player) -> bool:
    return _current_links().filter(user=player).exists()


def _current_links() -> QuerySet[Any]:
    """A link to a provider that the site no longer uses is no way in."""
    links: QuerySet[Any] = SocialAccount.objects.all()
    if not settings.OIDC:
        return links.none()
    return links.filter(uid__startswith=settings.OIDC.identity_prefix)


def has_other_than_password(player: Player) -> bool:
    return passkeys_of(player).exists() or is_linked(player)


def can_sign_in() -> Q:
    """A filter for the players who have any way in."""
    return (
        ~Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        | Q(Exists(Authenticator.objects.filter(user=OuterRef("pk"))))
        | Q(Exists(_current_links().filter(user=OuterRef("pk"))))
    )


def count(player: Player) -> int:
    return player.has_usable_password() + passkeys_of(player).count() + is_linked(player)


@transaction.atomic
def reserve_player_id() -> int:
    """A passkey holds its account's id, yet the account should not exist until the passkey does.

    Otherwise whoever cancelled would leave their name to an account that nobody can open.
    """
    placeholder = Player.objects.create_guest()
    player_id: int = placeholder.pk
    placeholder.delete()
    return player_id


def require_room_for_passkey(player: Player) -> None:
    if passkeys_of(player).count() >= MAX_PASSKEYS:
        raise Conflict(
            "too_many_passkeys", gettext("You have no room for another passkey. Remove one first.")
        )


@transaction.atomic
def add_passkey(player: Player, credential: dict[str, Any], name: str = "") -> None:
    """The credential must have been verified."""
    locks.lock_player(player)
    require_room_for_passkey(player)
    Authenticator.objects.create(
        user=player, type=Authenticator.Type.WEBAUTHN, data={"name": name, "credential": credential}
    )


def remove_passkey(player: Player, passkey_id: int) -> None:
    _remove(player, passkeys_of(player).filter(pk=passkey_id))


def unlink(player: Player) -> None:
    _remove(player, SocialAccount.objects.filter(user=player))


def _remove(player: Player, ways: QuerySet[Any]) -> None:
    """Whoever held it may be signed in already, and may have made a token."""
    with _leaving_one(player):
        removed, _ = ways.delete()
        if removed:
            lifecycle.sign_out_everywhere(player)


def remove_password(player: Player) -> None:
    with _leaving_one(player):
        if player.has_usable_password():
            player.set_unusable_password()
            lifecycle.save_password(player)


@contextmanager
def _leaving_one(player: Player) -> Iterator[None]:
    """Locked and read afresh, or two tabs could each remove one of the last two."""
    with transaction.atomic():
        locks.lock_player(player)
        player.refresh_from_db(fields=["password"])
        yield
        if not count(player):
            raise Conflict(
                "last_way_in", gettext("This is your only way to sign in. Add another one first.")
            )
