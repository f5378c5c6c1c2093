"""Searching text in any case. SQLite's LIKE ignores the case of ASCII letters only."""

import re
import unicodedata
from collections.abc import Iterable

from django.db.models import Q


def has_every_word(text: str, fields: Iterable[str]) -> Q:
    """Each word of `text` is somewhere in one of the fields."""
    matches = Q()
    for word in unicodedata.normalize("NFC", text.replace("\0", "\ufffd")).split():
        pattern = "".join(map(_in_any_case, word))
        matches &= Q(*((f"{field}__regex", pattern) for field in fields), _connector=Q.OR)
    return matches


def _in_any_case(letter: str) -> str:
    # Spelled out, because PostgreSQL's own idea of case depends on the database's locale.
    cases = {letter, letter.lower(), letter.upper(), letter.casefold()}
    spellings = cases | {unicodedata.normalize("NFD", case) for case in cases}
    return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"
