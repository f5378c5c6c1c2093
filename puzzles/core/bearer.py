"""Finding the account behind a personal API token."""

import hashlib
from datetime import datetime, timedelta

from puzzles.models.token import ApiToken

# Makes a leaked token easy for a person or a secret scanner to recognise.
PREFIX = "tokenflip_"
# Noting every use would turn each read into a write.
LAST_USE_PRECISION = timedelta(hours=1)


def secret_in(authorization: str) -> str | None:
    """What an Authorization header offers as a token. None if its scheme is another."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def use(secret: str, now: datetime) -> ApiToken | None:
    """The token with this secret, if its account may still sign in."""
    tokens = ApiToken.objects.filter(digest=digest(secret))
    token = tokens.filter(player__is_active=True).select_related("player").first()
    if token and (token.last_used_at is None or now - token.last_used_at >= LAST_USE_PRECISION):
        tokens.update(last_used_at=now)
    return token


def digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so the hash need not be slow or salted.
    return hashlib.sha256(secret.encode()).hexdigest()
