"""Boards to try before the clock starts. They are played in the browser, and nothing is stored."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, TypedDict

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from puzzles.boards import examples
from puzzles.models import Puzzle
from solver import Board, Geometry, solve
from solver.geometry import cells_of, mask_of
from solver.shapes import shape_name, with_shape
from solver.symmetry import canonical_key

_HARD = ("hard", "expert")
_FOUR, _FIVE = Geometry(4, 4), Geometry(5, 5)


class WarmUp(TypedDict):
    position: dict[str, Any]
    solution: list[int]
    advice: StrOrPromise


Keyed = tuple[str, WarmUp]


def _keyed(board: Board, solution: Iterable[int], advice: StrOrPromise) -> Keyed:
    warm_up = WarmUp(position=board.as_json(), solution=list(solution), advice=advice)
    return canonical_key(board), warm_up


def _pressed(geometry: Geometry, solution: tuple[int, ...], advice: StrOrPromise) -> Keyed:
    return _keyed(Board(geometry).press(*solution), solution, advice)


_, FIRST = _keyed(
    examples.WARM_UP,
    solve(examples.WARM_UP).cells or (),
    # Translators: "On gold" is on a gold square.
    gettext_lazy(
        "Warm up: press the token on gold. It flips, and so do its neighbours. Make them all white."
    ),
)
_EASY = (
    _pressed(
        _FOUR,
        (5, 15),
        # Translators: A cross is the + of five tokens that one press flips.
        gettext_lazy("Press the middle of each black cross. A corner cuts one short."),
    ),
    _pressed(
        _FIVE, (7, 11), gettext_lazy("Two crosses again. Where they overlap, the tokens are white.")
    ),
    _pressed(
        _FIVE,
        (6, 7, 13, 18),
        # Translators: A row is a horizontal line of tokens. "Below" is the next token down the
        # screen.
        gettext_lazy(
            "Leave the top row alone, and press below each of its black tokens. Then the next row."
        ),
    ),
)


def easy_boards_before(puzzle: Puzzle) -> list[WarmUp]:
    """What a newcomer is offered first, if the puzzle is a hard one."""
    if puzzle.difficulty not in _HARD:
        return []
    return [warm_up for key, warm_up in _EASY if key != puzzle.key]


def has_twist(puzzle: Puzzle) -> bool:
    return puzzle.wrap or puzzle.shapes is not None or "_" in puzzle.rows


def for_twist(puzzle: Puzzle) -> WarmUp:
    """A board with the same kinds of twist, and nothing else of the puzzle's."""
    geometry = puzzle.board.geometry
    choices = _with_twist(shape_name(geometry), wrap=geometry.wrap, holes=bool(geometry.holes))
    return next(warm_up for key, warm_up in choices if key != puzzle.key)


@cache
def _with_twist(shape: str | None, *, wrap: bool, holes: bool) -> tuple[Keyed, Keyed]:
    """Two boards, in case the puzzle is one of them. The first press shows the twist."""
    geometry = with_shape(Geometry(5, 5, wrap=wrap), shape or "cross")
    if shape is None:
        diagonal = with_shape(geometry, "diagonal").flips
        mixed = (diagonal[cell] if cell % 2 else cross for cell, cross in enumerate(geometry.flips))
        geometry = replace(geometry, shapes=tuple(mixed))
    first, second = 10 if wrap else 12, 4 if shape else 3
    if holes:
        hole = max(cell for cell in cells_of(geometry.flips[first]) if cell != first)
        geometry = replace(geometry, holes=mask_of([hole]))
    advice = gettext_lazy("Warm up: press the token on gold, and watch which tokens flip.")
    return _pressed(geometry, (first, second), advice), _pressed(
        geometry, (first, second, 1), advice
    )
