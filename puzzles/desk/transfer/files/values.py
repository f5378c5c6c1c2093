"""One cell, or one JSON value, as what its column means."""

import re
import unicodedata
from typing import Any

from solver.formats.records import ValueProblem, is_blank, shortened

# Terminal colours, control characters, and marks that reorder the text after them.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_text(value: Any, column: str, max_length: int) -> str:
    """One tidy line."""
    if is_blank(value):
        return ""
    if isinstance(value, bool | list | dict) or _SURROGATE.search(str(value)):
        raise ValueProblem(f"The {column} must be text, not {shortened(value)}.")
    text = " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", str(value))).split())
    if len(text) > max_length:
        raise ValueProblem(f"The {column} has {len(text):,} characters; the most is {max_length}.")
    return text


def read_par(value: Any) -> int | None:
    """Only ever compared with the true par, so one that makes no sense is passed over."""
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() and 0 <= number < 1000 else None
