"""A key to the symbols, such as `1 = white, 0 = black`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solver.formats.symbols import is_plain

_MEANS = r"['\"]? ?(?:=|\bis\b|\bmeans\b) ?['\"]?"
# A colon counts only after the colour, since `1: black` may start a numbered row.
_SAYING = r"(?<!\w)([^\s'\"])" + _MEANS + r"{0}\b|\b{0}(?:" + _MEANS + r"|: ?['\"]?)(\S)(?!\w)"
_BLACK, _WHITE, _EITHER = (
    re.compile(_SAYING.format(colour), re.I) for colour in ("black", "white", "(?:black|white)")
)


class Key(NamedTuple):
    """A text may name only one of the symbols, which leaves the other empty."""

    black: str
    white: str

    def black_among(self, colours: set[str]) -> str | None:
        """The black symbol, if the key is about a board of these."""
        named = {*self} - {""}
        if len(named | colours) > 2 or not (named & colours or is_plain(named | colours)):
            return None
        # A board of nothing but the white symbol needs a black one that it does not hold.
        return self.black or min(colours - named, default="w" if self.white == "b" else "b")


def is_key(line: str) -> bool:
    """Whether the line says what one symbol means, and no more. It could pass for a short row."""
    return _EITHER.fullmatch(line) is not None


def find_key(lines: Iterable[str]) -> Key | None:
    """What these lines say of the symbols, unless they contradict each other."""
    words = "\n".join(lines)
    blacks, whites = (
        {(before or after).lower() for before, after in pattern.findall(words)}
        for pattern in (_BLACK, _WHITE)
    )
    if max(len(blacks), len(whites)) == 1 and blacks != whites:
        return Key(min(blacks, default=""), min(whites, default=""))
    return None
