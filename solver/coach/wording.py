"""The coach's sentences. Each is whole, with only numbers left to fill in."""

from solver.coach.sweeps import Sweep
from solver.geometry import Geometry
from solver.shapes import shape_name

SYMMETRY = {
    "mirror": "The left half mirrors the right, so expect the presses to do the same.",
    "flip": "The top half mirrors the bottom, so expect the presses to do the same.",
    "diagonal": (
        "The board is mirrored in the diagonal from its top left corner, "
        "so expect the presses to be mirrored too."
    ),
    "other-diagonal": (
        "The board is mirrored in the diagonal from its top right corner, "
        "so expect the presses to be mirrored too."
    ),
    "half-turn": "The board is the same upside down, so expect the presses to be the same too.",
}

NO_PRESSES = {
    "top": "Try the top row with no presses.",
    "bottom": "Try the bottom row with no presses.",
    "left": "Try the left column with no presses.",
    "right": "Try the right column with no presses.",
    None: "Nothing forces the highlighted tokens, so try pressing none of them.",
}
START = {
    "top": "Start from the top row.",
    "bottom": "Start from the bottom row.",
    "left": "Start from the left column.",
    "right": "Start from the right column.",
    None: "Nothing forces the highlighted tokens, so they are the edge to guess on.",
}
WORK_FROM = {
    "top": "Work down from the top.",
    "bottom": "Work up from the bottom.",
    "left": "Work across from the left.",
    "right": "Work across from the right.",
}
ALL_FORCED = "On this board every press is forced."
WHITEST_EDGE = "No edge has fewer black tokens, which makes it a likely one."

GUESS = "Guess a press at column {column}, row {row}."
ANOTHER_GUESS = "Guess another press at column {column}, row {row}."
LIKELY_GUESS = "It looks likely, because most of the tokens it turns are black."
NO_MORE_GUESSES = "Leave the rest of the edge unpressed."

OVER_PAR = "This chase uses up par, and the token at column {column}, row {row} is still black."
STRANDED = (
    "This chase ends with the token at column {column}, row {row} still black, "
    "and nothing is left to turn it."
)

_DROPS = (
    "That edge needs a press after all. Drop the line, and try another edge.",
    "Drop the line. The other edges fail in the same way, so you need to guess a press.",
)
_DEEP_DROP = "Drop the line. No edge reaches par with fewer than {guesses} presses on it."

_CROSS = "The cross at column {column}, row {row} is all black, so one press there clears it."
_SHAPE = "A press at column {column}, row {row} turns only black tokens, so it clears them all."

_FORCED_FROM = {
    (1, 0): "The black token at column {column}, row {row} can now only be turned from below.",
    (-1, 0): "The black token at column {column}, row {row} can now only be turned from above.",
    (0, 1): "The black token at column {column}, row {row} can now only be turned from its right.",
    (0, -1): "The black token at column {column}, row {row} can now only be turned from its left.",
    (0, 0): "The black token at column {column}, row {row} can now only be turned by pressing it.",
}
_FORCED = (
    "The black token at column {column}, row {row} can now only be turned "
    "from column {press_column}, row {press_row}."
)


def at(sentence: str, geometry: Geometry, cell: int, **numbers: int) -> str:
    column, row = geometry.position(cell)
    return sentence.format(row=row, column=column, **numbers)


def about_edge(sentences: dict[str | None, str], sweep: Sweep) -> str:
    """The sentence for the sweep's side, where its edge is simply the first row or column."""
    if sweep.edge and sweep.edge == sweep.lines[0]:
        return sentences[sweep.side]
    return f"{WORK_FROM[sweep.side]} {sentences[None] if sweep.edge else ALL_FORCED}"


def cross(geometry: Geometry, cell: int) -> str:
    return at(_CROSS if shape_name(geometry) == "cross" else _SHAPE, geometry, cell)


def forced(geometry: Geometry, cell: int, clue: int) -> str:
    (press_column, press_row), (column, row) = geometry.position(cell), geometry.position(clue)
    sentence = _FORCED_FROM.get((press_row - row, press_column - column), _FORCED)
    return at(sentence, geometry, clue, press_row=press_row, press_column=press_column)


def drop(guesses: int) -> str:
    """Why a line with no guess is given up, when the right one has so many."""
    return _DROPS[guesses] if guesses < len(_DROPS) else _DEEP_DROP.format(guesses=guesses)
