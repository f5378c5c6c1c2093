"""The short codes that a room reads off a wall."""

import secrets
import unicodedata

from puzzles.models.races import CODE_LENGTH, Race

# Leaves out characters that look alike: 0/O/Q, 1/I/L, 2/Z, 5/S, 8/B, U/V, and G (like 6).
ALPHABET = "34679ACDEFHJKMNPRTWXY"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def tidy(typed: str) -> str:
    """Case, spaces, dashes and full-width letters make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def race_with(typed: str) -> Race | None:
    return Race.objects.select_related("host").filter(code=tidy(typed)).first()
