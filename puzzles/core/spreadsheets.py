"""Keeping people's text from running as a formula when a CSV file is opened."""

import re

# A spreadsheet set to another separator starts a new cell at a semicolon, tab or line break,
# whatever the quotes say. Looking past apostrophes keeps the two functions exact inverses.
_CELL_START = r"(?:\A|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['"\s]*+[-=+@－＝＋＠])"""
_CONTROL = r"(?='*+[\t\r\n])"
_UNGUARDED = re.compile(rf"{_CELL_START}{_FORMULA}|\A{_CONTROL}")
_GUARDED = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'{_CONTROL}")


def as_text(cell: str) -> str:
    return _UNGUARDED.sub("'", cell)


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return _GUARDED.sub("", cell)
