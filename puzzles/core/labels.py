"""The names that players give to their leagues and tokens: one line of any visible text."""

import unicodedata

from puzzles.core.errors import Invalid

# Embeddings, overrides and isolates would reorder whatever is written after the name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_label(text: str, max_length: int) -> str:
    label = " ".join(unicodedata.normalize("NFC", text).split())
    if len(label) > max_length:
        raise Invalid("bad_name", f"The name can have at most {max_length} characters.")
    for character in label:
        if (
            unicodedata.category(character) in ("Cc", "Cs")
            or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
        ):
            raise Invalid("bad_name", f"The name cannot contain U+{ord(character):04X}.")
    if not any(unicodedata.category(character)[0] in "LNPS" for character in label):
        raise Invalid("bad_name", "The name needs at least one visible character.")
    return label
