"""Rotations and reflections of a board."""

import hashlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from solver.board import Board
from solver.geometry import Geometry


class Turn(NamedTuple):
    """One of the eight ways to lay a rectangle down: transposed or not, then reflected."""

    transposed: bool
    left_right: bool
    top_bottom: bool


_MIRROR = Turn(False, True, False)
_FLIP = Turn(False, False, True)
_QUARTER = Turn(True, True, False)
_HALF = Turn(False, True, True)
_DIAGONAL = Turn(True, False, False)
_TURNS = (
    Turn(False, False, False),
    _QUARTER,
    _HALF,
    Turn(True, False, True),
    _MIRROR,
    _DIAGONAL,
    _FLIP,
    Turn(True, True, True),
)

_NAMED_TURNS = {
    "mirror": _MIRROR,
    "flip": _FLIP,
    "diagonal": _DIAGONAL,
    "other-diagonal": Turn(True, True, True),
    "half-turn": _HALF,
    "quarter-turn": _QUARTER,
    "three-quarter-turn": Turn(True, False, True),
}

SYMMETRIES = {
    "mirror": (_MIRROR,),
    "flip": (_FLIP,),
    "half-turn": (_HALF,),
    "diagonal": (_DIAGONAL,),
    "both-mirrors": (_MIRROR, _FLIP),
    "quarter-turn": (_QUARTER,),
}
"""Each kind of symmetry, with the turns that leave such a board as it is."""


def mirror(board: Board) -> Board:
    """Swap left and right."""
    return _turned(board, _MIRROR)


def rotate(board: Board) -> Board:
    """A quarter turn clockwise."""
    return _turned(board, _QUARTER)


def orientations(board: Board) -> list[Board]:
    return [_turned(board, turn) for turn in _TURNS]


def canonical(board: Board) -> Board:
    """The one orientation that stands for all eight."""
    return _turned(board, _least_spelling(board)[1])


def canonical_key(board: Board) -> str:
    """32 characters shared by a board, its rotations and its reflections. Keys get stored."""
    return hashlib.sha256(_least_spelling(board)[0].encode()).hexdigest()[:32]


def has_symmetry(board: Board, kind: str) -> bool:
    return all(_turned(board, turn) == board for turn in SYMMETRIES[kind])


def is_symmetric(board: Board) -> bool:
    return any(_turned(board, turn) == board for turn in _TURNS[1:])


def symmetries_of(board: Board) -> dict[str, tuple[int, ...]]:
    """Each turn that leaves the board as it is, by name, with the cell that each cell goes to."""
    width, height = board.width, board.height
    return {
        name: _sources(width, height, turn)
        for name, turn in _NAMED_TURNS.items()
        # The colours rule most turns out, and are far quicker to turn than a geometry.
        if _mover(width, height, turn)(board.black) == board.black and _turned(board, turn) == board
    }


def orbits(geometry: Geometry, kind: str | None) -> list[int]:
    """The sets of tokens that a symmetry carries onto each other. It must be the geometry's own."""
    turns = () if kind is None else SYMMETRIES[kind]
    moves = [_sources(geometry.width, geometry.height, turn) for turn in turns]
    found, left = [], geometry.tokens
    while left:
        cells = [left.bit_length() - 1]
        for cell in cells:
            cells += {move[cell] for move in moves}.difference(cells)
        found.append(sum(1 << cell for cell in cells))
        left ^= found[-1]
    return found


def _least_spelling(board: Board) -> tuple[str, Turn]:
    rows = board.rows
    columns = tuple(map("".join, zip(*rows, strict=True)))
    # Reversing the text is a half turn, so four spellings give all eight.
    spellings = []
    for transposed, lines in ((False, rows), (True, columns)):
        plain, flipped = "/".join(lines), "/".join(reversed(lines))
        spellings += [
            (plain, (transposed, False, False)),
            (flipped, (transposed, False, True)),
            (flipped[::-1], (transposed, True, False)),
            (plain[::-1], (transposed, True, True)),
        ]
    least, turn = min(spellings)
    prefix = f"{least}|{int(board.wrap)}|"
    if board.geometry.shapes is None:
        return prefix, Turn(*turn)
    tied = {_turned(board, Turn(*turn)): turn for spelling, turn in spellings if spelling == least}
    return min((f"{prefix}{turned.shapes}", Turn(*turn)) for turned, turn in tied.items())


@lru_cache(maxsize=256)
def _sources(width: int, height: int, turn: Turn) -> tuple[int, ...]:
    """For each cell of the turned board, the cell that it came from."""
    grid: list[Sequence[int]] = [range(y * width, (y + 1) * width) for y in range(height)]
    if turn.transposed:
        grid = list(zip(*grid, strict=True))
    across, down = -1 if turn.left_right else 1, -1 if turn.top_bottom else 1
    return tuple(cell for row in grid[::down] for cell in row[::across])


@lru_cache(maxsize=256)
def _mover(width: int, height: int, turn: Turn) -> Callable[[int], int]:
    last = width * height - 1
    pick = itemgetter(*(last - cell for cell in reversed(_sources(width, height, turn))))
    return lambda mask: mask and int("".join(pick(f"{mask:0{last + 1}b}")), 2)


def _turned(board: Board, turn: Turn) -> Board:
    old = board.geometry
    move = _mover(old.width, old.height, turn)
    width, height = (old.height, old.width) if turn.transposed else (old.width, old.height)
    if width == old.width and not old.holes and old.shapes is None:
        return Board(old, move(board.black))
    shapes = None
    if old.shapes is not None:
        shapes = tuple(move(old.shapes[cell]) for cell in _sources(old.width, old.height, turn))
    return Board(Geometry(width, height, move(old.holes), old.wrap, shapes), move(board.black))
