"""The code on a pupil's card: twelve characters, which hold 51.9 bits."""

import hashlib
import secrets
import unicodedata
from datetime import timedelta

from django.utils.translation import gettext, ngettext

from puzzles.core.errors import Invalid, Withheld
from puzzles.models.pupils import Pupil
from puzzles.players.models import Player

# No two look alike, and with no vowels a code cannot spell a word.
ALPHABET = "CDFHJKLMNPRTWXY34679"
LENGTH = 12
SIGN_IN_LASTS = timedelta(hours=8)
_GROUP = 4
# Too slow to try every code against a stolen table, yet quick enough for 200 cards at once.
_ROUNDS = 5000


def new_code() -> str:
    groups = (
        "".join(secrets.choice(ALPHABET) for _ in range(_GROUP)) for _ in range(LENGTH // _GROUP)
    )
    return "-".join(groups)


def digest(code: str) -> str:
    """The salt is fixed, since the code alone must find its pupil."""
    return hashlib.pbkdf2_hmac("sha256", _bare(code).encode(), b"pupil's code", _ROUNDS).hex()


def holder_of(typed: str) -> Player:
    """Case, spaces and dashes do not matter."""
    code = _bare(typed)
    if len(code) != LENGTH:
        detail = ngettext(
            "A code has %(count)d letter or number. Check your card.",
            "A code has %(count)d letters and numbers. Check your card.",
            LENGTH,
        )
        raise Invalid("bad_code", detail % {"count": LENGTH})
    if strangers := [character for character in code if character not in ALPHABET]:
        detail = gettext("No code has “%(character)s” in it. Check your card.")
        raise Invalid("bad_code", detail % {"character": strangers[0]})
    pupil = Pupil.objects.select_related("player").filter(code_digest=digest(code)).first()
    if pupil is None:
        detail = gettext("That code does not work. Check it, or ask your teacher for a new card.")
        raise Withheld("wrong_code", detail)
    if not pupil.player.is_active:
        raise Withheld("switched_off", gettext("This account is switched off. Tell your teacher."))
    return pupil.player


def _bare(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
