"""The names that players give to their leagues and tokens: one line of any visible text."""

import unicodedata

from django.utils.translation import gettext, ngettext

from puzzles.core.errors import Invalid

# Embeddings, overrides and isolates would reorder whatever is written after the name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_label(text: str, max_length: int) -> str:
    label = " ".join(unicodedata.normalize("NFC", text).split())
    if len(label) > max_length:
        detail = ngettext(
            "The name can have at most %(count)d character.",
            "The name can have at most %(count)d characters.",
            max_length,
        )
        raise Invalid("bad_name", detail % {"count": max_length})
    for character in label:
        if (
            unicodedata.category(character) in ("Cc", "Cs")
            or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
        ):
            detail = gettext("The name cannot contain %(character)s.")
            raise Invalid("bad_name", detail % {"character": f"U+{ord(character):04X}"})
    if not any(unicodedata.category(character)[0] in "LNPS" for character in label):
        raise Invalid("bad_name", gettext("The name needs at least one visible character."))
    return label
