"""Personal API tokens: shown once, stored as a hash, and revocable."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, ngettext

from puzzles.accounts import lifecycle
from puzzles.core import bearer, locks
from puzzles.core.errors import Conflict, Missing
from puzzles.core.labels import clean_label
from puzzles.models.token import MAX_NAME_LENGTH, ApiToken
from puzzles.players.models import Player

MAX_TOKENS = 20


def create(
    player: Player, name: str, password: lifecycle.Proof, now: datetime
) -> tuple[ApiToken, str]:
    """The new token, and its secret."""
    name = clean_label(name, MAX_NAME_LENGTH)
    lifecycle.require_password(player, password)
    secret = bearer.PREFIX + secrets.token_hex(24)
    with transaction.atomic():
        locks.lock_player(player)
        if player.api_tokens.count() >= MAX_TOKENS:
            raise Conflict(
                "too_many_tokens",
                ngettext(
                    "You can have at most %(count)d token. Revoke one first.",
                    "You can have at most %(count)d tokens. Revoke one first.",
                    MAX_TOKENS,
                )
                % {"count": MAX_TOKENS},
            )
        # This also keeps a reloaded page from making a second token.
        if player.api_tokens.filter(name=name).exists():
            raise Conflict("name_taken", gettext("You already have a token with that name."))
        token = player.api_tokens.create(
            name=name, digest=bearer.digest(secret), ending=secret[-4:], created_at=now
        )
    return token, secret


def revoke(player: Player, token_id: int) -> None:
    deleted, _ = player.api_tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Missing(gettext("There is no such token of yours."))
