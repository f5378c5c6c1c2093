"""Personal API tokens: shown once, stored as a hash, and revocable."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.db import transaction

from puzzles.domain import accounts, ranking
from puzzles.domain.errors import Conflict, Missing
from puzzles.domain.labels import clean_label
from puzzles.models.token import MAX_NAME_LENGTH, ApiToken
from puzzles.players.models import Player

MAX_TOKENS = 20
# Makes a leaked token easy for a person or a secret scanner to recognise.
PREFIX = "tokenflip_"
# Noting every use would turn each read into a write.
LAST_USE_PRECISION = timedelta(hours=1)


def create(player: Player, name: str, password: str, now: datetime) -> tuple[ApiToken, str]:
    """The new token, and its secret."""
    name = clean_label(name, MAX_NAME_LENGTH)
    accounts.require_password(player, password)
    secret = PREFIX + secrets.token_hex(24)
    with transaction.atomic():
        ranking.lock_players([player.pk])
        if player.api_tokens.count() >= MAX_TOKENS:
            raise Conflict(
                "too_many_tokens", f"You can have at most {MAX_TOKENS} tokens. Revoke one first."
            )
        # This also keeps a reloaded page from making a second token.
        if player.api_tokens.filter(name=name).exists():
            raise Conflict("name_taken", "You already have a token with that name.")
        token = player.api_tokens.create(
            name=name, digest=_digest(secret), ending=secret[-4:], created_at=now
        )
    return token, secret


def revoke(player: Player, token_id: int) -> None:
    deleted, _ = player.api_tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Missing("There is no such token of yours.")


def secret_in(authorization: str) -> str | None:
    """What an Authorization header offers as a token. None if its scheme is another."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def use(secret: str, now: datetime) -> ApiToken | None:
    """The token with this secret, if its account may still sign in."""
    tokens = ApiToken.objects.filter(digest=_digest(secret))
    token = tokens.filter(player__is_active=True).select_related("player").first()
    if token and (token.last_used_at is None or now - token.last_used_at >= LAST_USE_PRECISION):
        tokens.update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so the hash need not be slow or salted.
    return hashlib.sha256(secret.encode()).hexdigest()
