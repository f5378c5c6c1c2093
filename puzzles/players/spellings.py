"""Finding a word in a name, however it is disguised, without finding it in Scunthorpe."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product

from puzzles.players import names

# At either end of a word, it lets the word be part of a longer one.
WILDCARD = "*"

# What is typed for a letter. Unicode's table of look-alikes covers the other scripts.
_STAND_INS = {
    "a": "[a4@]",
    "b": "[b8]",
    "e": "[e3]",
    "g": "[g69]",
    "i": "[il1!|]",
    "l": "[li1|]",
    "m": "(?:m|rn)",
    "o": "[o0]",
    "s": "[s5$]",
    "t": "[t7+]",
    "u": "[uv]",
    "w": "(?:w|vv)",
}
_SIGNS = "@!|$+"
# Unlike an accent, these make another kana.
_VOICING_MARKS = "\u3099\u309a"
_TATWEEL = "\u0640"
_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class _Reading:
    """A name's plain letters, run together. The sets hold positions between them."""

    letters: str
    # Where a word may begin or end: also at a capital, a digit or a Chinese character.
    edges: frozenset[int]
    # Where a space or punctuation was dropped.
    gaps: frozenset[int]


@dataclass(frozen=True)
class _Word:
    pattern: re.Pattern[str]
    open_start: bool
    open_end: bool

    def is_in(self, name: _Reading) -> bool:
        if not self.pattern.search(name.letters):
            return False
        everywhere = range(len(name.letters) + 1)
        starts = everywhere if self.open_start else name.edges
        for start, end in product(starts, everywhere if self.open_end else name.edges):
            found = self.pattern.fullmatch(name.letters, start, end)
            # A number such as 455 spells nothing.
            if found and any(map(str.isalpha, found[0])):
                is_whole = {start, end} <= name.edges
                if is_whole or not any(start < gap < end for gap in name.gaps):
                    return True
        return False


class WordList:
    """Finds whole words and their plurals, and with a wildcard parts of longer words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = [
            _Word(
                re.compile(f"{_pattern(word)}s?"),
                word.startswith(WILDCARD),
                word.endswith(WILDCARD),
            )
            for word in words
            if letters_of(word)
        ]

    def is_in(self, name: str) -> bool:
        return any(word.is_in(reading) for reading in _readings(name) for word in self._words)


class NameList:
    """Finds a name that is nothing but these names and numbers, such as "Site Admin 2"."""

    def __init__(self, listed: Iterable[str]) -> None:
        either = "|".join(_pattern(name) for name in listed if letters_of(name))
        self._pattern = re.compile(rf"\d*(?:(?:{either})\d*){{1,2}}")

    def has(self, name: str) -> bool:
        return any(self._pattern.fullmatch(reading.letters) for reading in _readings(name))


def letters_of(word: str) -> str:
    return _read(word.casefold()).letters


def _pattern(word: str) -> str:
    """A letter may be stretched. A consonant doubles only with a wildcard: Putta is a name."""
    parts = []
    for letter, run in groupby(letters_of(word)):
        one, count = _STAND_INS.get(letter, re.escape(letter)), len(list(run))
        stretched = f"{one}*" if WILDCARD in word or letter in "aeiou" else f"(?:{one}{{2,}})?"
        parts.append(one * count + stretched)
    return "".join(parts)


def _readings(name: str) -> Iterator[_Reading]:
    """A letter may look different in each case: Greek Ν is an N, and its ν is a v."""
    yield _read(name)
    if not name.isascii():
        yield _read(name.casefold())


def _read(name: str) -> _Reading:
    letters, edges, gaps, before = "", {0}, set(), " "
    for character in names.tidy(name):
        plain = _plain(character)
        if plain == " ":
            gaps.add(len(letters))
        elif plain:
            if _begins_a_word(character, before):
                edges.add(len(letters))
            letters, before = letters + plain, character
    return _Reading(letters, frozenset({*edges, *gaps, len(letters)}), frozenset(gaps))


def _begins_a_word(character: str, before: str) -> bool:
    return (
        (before.islower() and character.isupper())
        or before.isalpha() != character.isalpha()
        or (before.lower() == before.upper()) != (character.lower() == character.upper())
        # Chinese and Japanese put no spaces between words.
        or "W" in map(unicodedata.east_asian_width, (before, character))
    )


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """The small letters that it looks like. A separator gives a space, and an accent nothing."""
    if unicodedata.category(character)[0] in "PSZ" and character not in _SIGNS:
        return " "
    if character.isascii():
        return character.lower()
    if character == _TATWEEL or unicodedata.category(character) == "Cf":
        return ""
    # It takes 12 MB, and most names never need it.
    from disarm import normalize_confusables  # noqa: PLC0415

    bare = "".join(
        part
        for part in unicodedata.normalize("NFD", character)
        if part in _VOICING_MARKS or not unicodedata.combining(part)
    )
    return names.name_key(normalize_confusables(bare)).translate(_AS_HIRAGANA)
