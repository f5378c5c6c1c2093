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
    None: "Try pressing none of the highlighted tokens.",
}
START = {
    "top": "Start from the top row.",
    "bottom": "Start from the bottom row.",
    "left": "Start from the left column.",
    "right": "Start from the right column.",
    None: "Start from the highlighted tokens. On this board they are the edge.",
}
WORK_FROM = {
    "top": "Work down from the top.",
    "bottom": "Work up from the bottom.",
    "left": "Work across from the left.",
    "right": "Work across from the right.",
}
ALL_FORCED = "On this board you never have to guess."
WHITEST_EDGE = "No edge has fewer black tokens, so it is a good one to try."

GUESS = "Guess a press at column {column}, row {row}."
ANOTHER_GUESS = "Guess another press at column {column}, row {row}."
LIKELY_GUESS = "It looks likely, because most of the tokens it flips are black."
NO_MORE_GUESSES = "Leave the rest of the edge unpressed."

OVER_PAR = (
    "That uses as many moves as par, and the token at column {column}, row {row} is still black."
)
STRANDED = (
    "This chase ends with the token at column {column}, row {row} still black, "
    "and no press is left to flip it."
)

_DROPS = (
    "That edge needs a press after all. Rub out those presses, and try another edge.",
    "Rub out those presses. The other edges fail too, so you need to guess a press.",
)
_DEEP_DROP = "Rub out those presses. To reach par, each edge needs at least {guesses} presses."

_CROSS = "The cross at column {column}, row {row} is all black, so one press there clears it."
_SHAPE = "A press at column {column}, row {row} flips only black tokens, so it clears them all."

_FORCED_FROM = {
    (1, 0): "The black token at column {column}, row {row} can now only be flipped from below.",
    (-1, 0): "The black token at column {column}, row {row} can now only be flipped from above.",
    (0, 1): "The black token at column {column}, row {row} can now only be flipped from its right.",
    (0, -1): "The black token at column {column}, row {row} can now only be flipped from its left.",
    (0, 0): "The black token at column {column}, row {row} can now only be flipped by pressing it.",
}
_FORCED = (
    "The black token at column {column}, row {row} can now only be flipped "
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
