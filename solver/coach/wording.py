"""The coach's sentences. Each is whole, with only numbers left to fill in."""

from collections.abc import Mapping

from solver.coach.sweeps import Sweep
from solver.geometry import Geometry
from solver.shapes import shape_name
from solver.wording import gettext as _
from solver.wording import joined, ngettext

SYMMETRY = {
    # Translators: left and right are as seen on the board, which is never mirrored.
    "mirror": _("The left half mirrors the right, so expect the presses to do the same."),
    "flip": _("The top half mirrors the bottom, so expect the presses to do the same."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "diagonal": _(
        "The board is mirrored in the diagonal from its top left corner, so expect the "
        "presses to be mirrored too."
    ),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "other-diagonal": _(
        "The board is mirrored in the diagonal from its top right corner, so expect the "
        "presses to be mirrored too."
    ),
    # Translators: turned half a turn, not mirrored.
    "half-turn": _("The board is the same upside down, so expect the presses to be the same too."),
}

NO_PRESSES = {
    # Translators: a row is horizontal.
    "top": _("Try the top row with no presses."),
    # Translators: a row is horizontal.
    "bottom": _("Try the bottom row with no presses."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "left": _("Try the left column with no presses."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "right": _("Try the right column with no presses."),
    None: _("Try pressing none of the highlighted tokens."),
}
START = {
    # Translators: a row is horizontal.
    "top": _("Start from the top row."),
    # Translators: a row is horizontal.
    "bottom": _("Start from the bottom row."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "left": _("Start from the left column."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "right": _("Start from the right column."),
    None: _("Start from the highlighted tokens. On this board they are the edge."),
}
WORK_FROM = {
    # Translators: the direction of the chase, one row after another.
    "top": _("Work down from the top."),
    # Translators: the direction of the chase, one row after another.
    "bottom": _("Work up from the bottom."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "left": _("Work across from the left."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "right": _("Work across from the right."),
}
ALL_FORCED = _("On this board you never have to guess.")
WHITEST_EDGE = _("No edge has fewer black tokens, so it is a good one to try.")

# Translators: columns count from the left, and rows from the top.
GUESS = _("Guess a press at column %(column)s, row %(row)s.")
# Translators: columns count from the left, and rows from the top.
ANOTHER_GUESS = _("Guess another press at column %(column)s, row %(row)s.")
LIKELY_GUESS = _("It looks likely, because most of the tokens it flips are black.")
NO_MORE_GUESSES = _("Leave the rest of the edge unpressed.")

# Translators: columns count from the left, and rows from the top.
OVER_PAR = _(
    "That uses as many moves as par, and the token at column %(column)s, row "
    "%(row)s is still black."
)
# Translators: columns count from the left, and rows from the top.
STRANDED = _(
    "This chase ends with the token at column %(column)s, row %(row)s still black, "
    "and no press is left to flip it."
)

_DROPS = (
    # Translators: the presses were only tried, as if in pencil.
    _("That edge needs a press after all. Rub out those presses, and try another edge."),
    # Translators: the presses were only tried, as if in pencil.
    _("Rub out those presses. The other edges fail too, so you need to guess a press."),
)

# Translators: columns count from the left, and rows from the top.
_CROSS = _(
    "The cross at column %(column)s, row %(row)s is all black, so one press there clears it."
)
# Translators: columns count from the left, and rows from the top.
_SHAPE = _(
    "A press at column %(column)s, row %(row)s flips only black tokens, so it clears them all."
)

_FORCED_FROM = {
    # Translators: the press is one row under the black token.
    (1, 0): _(
        "The black token at column %(column)s, row %(row)s can now only be flipped from below."
    ),
    # Translators: the press is one row over the black token.
    (-1, 0): _(
        "The black token at column %(column)s, row %(row)s can now only be flipped from above."
    ),
    # Translators: left and right are as seen on the board, which is never mirrored.
    (0, 1): _(
        "The black token at column %(column)s, row %(row)s can now only be flipped from its right."
    ),
    # Translators: left and right are as seen on the board, which is never mirrored.
    (0, -1): _(
        "The black token at column %(column)s, row %(row)s can now only be flipped from its left."
    ),
    # Translators: columns count from the left, and rows from the top.
    (0, 0): _(
        "The black token at column %(column)s, row %(row)s can now only be flipped by pressing it."
    ),
}
# Translators: columns count from the left, and rows from the top.
_FORCED = _(
    "The black token at column %(column)s, row %(row)s can now only be flipped from "
    "column %(press_column)s, row %(press_row)s."
)


def at(sentence: str, geometry: Geometry, cell: int, **numbers: int) -> str:
    column, row = geometry.position(cell)
    return sentence % {"row": row, "column": column, **numbers}


def about_edge(sentences: Mapping[str | None, str], sweep: Sweep) -> str:
    """The sentence for the sweep's side, where its edge is simply the first row or column."""
    if sweep.edge and sweep.edge == sweep.lines[0]:
        return sentences[sweep.side]
    return joined(WORK_FROM[sweep.side], sentences[None] if sweep.edge else ALL_FORCED)


def cross(geometry: Geometry, cell: int) -> str:
    return at(_CROSS if shape_name(geometry) == "cross" else _SHAPE, geometry, cell)


def forced(geometry: Geometry, cell: int, clue: int) -> str:
    (press_column, press_row), (column, row) = geometry.position(cell), geometry.position(clue)
    sentence = _FORCED_FROM.get((press_row - row, press_column - column), _FORCED)
    return at(sentence, geometry, clue, press_row=press_row, press_column=press_column)


def drop(guesses: int) -> str:
    """Why a line with no guess is given up, when the right one has so many."""
    if guesses < len(_DROPS):
        return _DROPS[guesses]
    return ngettext(
        "Rub out those presses. To reach par, each edge needs at least %(count)s press.",
        "Rub out those presses. To reach par, each edge needs at least %(count)s presses.",
        guesses,
    )
