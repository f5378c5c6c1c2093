"""What a player may be called, and when two names are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy, ngettext

MAX_LENGTH = 30
ANONYMOUS = "Anonymous"
NAME_TAKEN = gettext_lazy("That name is taken. Please choose another.")

_PUNCTUATION = " ._-'’·"
# Persian and the Indic scripts need these inside words.
_JOINERS = "\u200c\u200d"
# These count as letters or marks, but draw nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5"
_VARIATION_SELECTORS = [*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]
_INVISIBLE = dict.fromkeys([*map(ord, _JOINERS + _BLANKS), *_VARIATION_SELECTORS])
# The tables use these for the viewer.
_RESERVED = {"you", "guest"}


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Folded in Python, because SQLite ignores case in ASCII only."""
    folded = tidy(name).casefold().translate(_INVISIBLE)
    # Turkish pairs I with ı and İ with i, and other languages I with i, so all four are one.
    return tidy(folded.replace("ı", "i").replace("i\N{COMBINING DOT ABOVE}", "i"))


def validate_name(name: str) -> None:
    name = tidy(name)
    if len(name) > MAX_LENGTH:
        too_long = ngettext(
            "A name can have at most %(count)s character.",
            "A name can have at most %(count)s characters.",
            MAX_LENGTH,
        )
        raise ValidationError(too_long % {"count": MAX_LENGTH})
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and (
            character not in _PUNCTUATION + _JOINERS
        ):
            refusal = gettext(
                "A name cannot contain %(character)s. Use letters, digits, spaces and . _ - '"
            )
            raise ValidationError(refusal % {"character": repr(character)})
    key = name_key(name)
    if not any(character.isalnum() for character in key):
        raise ValidationError(gettext("A name needs at least one letter or digit."))
    if key in _RESERVED:
        raise ValidationError(NAME_TAKEN)
