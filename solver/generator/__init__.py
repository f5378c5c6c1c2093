"""Random boards with a proven par."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil
from random import Random

from solver.board import Board
from solver.difficulty import LABELS, MAX_SCORE_PER_PRESS, SCORE_BANDS, rate
from solver.errors import GenerationError
from solver.generator.holes import fitting_symmetries, with_holes
from solver.generator.space import Space, space_of
from solver.generator.walk import Walk
from solver.geometry import Geometry
from solver.gf2 import eliminate

__all__ = ["generate", "par_limit", "with_holes"]

# Both bound the time that a refusal takes, to about a third of a second.
_EFFORT = 250_000
_CANDIDATES = 4096

_USUAL_PARS = {"easy": (3, 4), "medium": (5, 7), "hard": (8, 10), "expert": (12, 18)}


def generate(
    geometry: Geometry,
    *,
    par: int | tuple[int, int] | None = None,
    symmetric: bool | str = False,
    difficulty: str | None = None,
    rng: Random | None = None,
    accept: Callable[[Board], bool] | None = None,
) -> Board:
    """An unsolved board with a proven par, exact or in an inclusive range.

    With no par and no difficulty, every solvable board is equally likely. `symmetric` is True for
    any kind, or a name in `symmetry.SYMMETRIES`. `accept` can veto boards, such as used ones.
    The same seeded `rng` gives the same board.
    """
    rng = rng or Random()
    pars = _possible_pars(geometry, par, difficulty)
    kinds = fitting_symmetries(geometry, symmetric)
    rng.shuffle(kinds)
    for kind in kinds:
        space = space_of(geometry, kind)
        if space.is_small:
            candidates = _listed(space, pars, difficulty, rng, _CANDIDATES * 2 // (len(kinds) + 1))
        elif par is None and difficulty is None:
            candidates = filter(None, (space.uniform(rng) for _ in range(_CANDIDATES)))
        else:
            walk = Walk(space, rng, _EFFORT // len(kinds))
            candidates = walk.boards(pars, pars if par else _aims(pars, difficulty), difficulty)
        for black in candidates:
            board = Board(geometry, black)
            if accept is None or accept(board):
                return board
    wanted = _describe(geometry, par, difficulty, bool(symmetric))
    raise GenerationError(f"No {'unused ' if accept else ''}{wanted} could be found.")


def par_limit(geometry: Geometry) -> int:
    """No board's par is above this, though none may reach it.

    Each cell of a quiet pattern is pressed in exactly half of a board's solutions, so the
    shortest presses at most half of those cells.
    """
    in_patterns = [part.support.bit_count() for part in eliminate(geometry).parts]
    return geometry.tokens.bit_count() - sum(count - count // 2 for count in in_patterns)


def _possible_pars(
    geometry: Geometry, par: int | tuple[int, int] | None, difficulty: str | None
) -> range:
    if difficulty not in (None, *LABELS):
        raise GenerationError(f"The difficulty is one of {', '.join(LABELS)}, not {difficulty!r}.")
    if not eliminate(geometry).provable:
        raise GenerationError(f"A {geometry} board has too many solutions to prove its par.")
    limit = par_limit(geometry)
    low, high = (par, par) if isinstance(par, int) else par or (1, limit)
    low, high = max(low, 1), min(high, limit)
    if difficulty is not None:
        least, most = SCORE_BANDS[difficulty]
        low, high = max(low, ceil(least / MAX_SCORE_PER_PRESS)), int(min(high, most - 1))
    if low > high:
        raise GenerationError(f"There is no {_describe(geometry, par, difficulty, False)}.")
    return range(low, high + 1)


def _aims(pars: range, difficulty: str | None) -> range:
    """A label alone asks for a par at which that label is ordinary."""
    low, high = _USUAL_PARS[difficulty or LABELS[0]]
    return range(max(low, pars[0]), min(high, pars[-1]) + 1) or pars[-2:]


def _listed(
    space: Space, pars: range, difficulty: str | None, rng: Random, most: int
) -> Iterator[int]:
    boards = space.all_with_par(pars[0], pars[-1], rng)
    if difficulty is None:
        return islice(boards, _CANDIDATES)
    # Rating a board costs more the larger it is.
    most = min(most, most * 25 // space.geometry.size)
    return (b for b in islice(boards, most) if rate(Board(space.geometry, b)).label == difficulty)


def _describe(
    geometry: Geometry, par: int | tuple[int, int] | None, difficulty: str | None, symmetric: bool
) -> str:
    words = [difficulty or "", "symmetric" if symmetric else "", f"{geometry} board"]
    if par is not None:
        low, high = (par, par) if isinstance(par, int) else par
        words.append(f"of par {low}" if low == high else f"of par {low}–{high}")
    return " ".join(filter(None, words))
