"""Random boards with a proven par."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from random import Random

from solver.board import Board
from solver.coach import TECHNIQUES
from solver.difficulty import grade
from solver.errors import GenerationError
from solver.generator.holes import fitting_symmetries, with_holes
from solver.generator.space import Space, space_of
from solver.generator.target import Target, grading_cost
from solver.generator.walk import Walk
from solver.geometry import Geometry
from solver.gf2 import eliminate
from solver.shapes import shape_name, with_shape

__all__ = ["describe_request", "generate", "par_limit", "possible_pars", "with_holes"]

# Both bound the time that a refusal takes, to about half a second.
_EFFORT = 250_000
_CANDIDATES = 4096
_GRADING_COST = 100


def generate(
    geometry: Geometry,
    *,
    par: int | tuple[int, int] | None = None,
    symmetric: bool | str = False,
    difficulty: str | None = None,
    technique: str | Collection[str] | None = None,
    shape: str | None = None,
    rng: Random | None = None,
    accept: Callable[[Board], bool] | None = None,
) -> Board:
    """An unsolved board with a proven par, exact or in an inclusive range.

    With no par, difficulty or technique, every solvable board is equally likely. `technique` is a
    name in `coach.TECHNIQUES`, or several that will do. `shape` is a name in `shapes.SHAPES`.
    `symmetric` is True for any kind, or a name in `symmetry.SYMMETRIES`. `accept` can veto boards,
    such as used ones. The same seeded `rng` gives the same board.
    """
    rng = rng or Random()
    if shape is not None:
        geometry = with_shape(geometry, shape)
    target = Target.of(difficulty, technique)
    pars = possible_pars(geometry, par, target)
    kinds = fitting_symmetries(geometry, symmetric)
    rng.shuffle(kinds)
    for kind in kinds:
        space = space_of(geometry, kind)
        if space.is_small:
            candidates = _listed(space, pars, target, rng, _CANDIDATES * 2 // (len(kinds) + 1))
        elif par is None and target.is_open:
            candidates = filter(None, (space.uniform(rng) for _ in range(_CANDIDATES)))
        else:
            walk = Walk(space, rng, _EFFORT // len(kinds))
            candidates = walk.boards(pars, pars if par else target.usual_pars(pars), target)
        for black in candidates:
            board = Board(geometry, black)
            if accept is None or accept(board):
                return board
    wanted = describe_request(geometry, par, target, bool(symmetric))
    raise GenerationError(f"No {'unused ' if accept else ''}{wanted} could be found.")


def par_limit(geometry: Geometry) -> int:
    """No board's par is above this, though none may reach it.

    Each cell of a quiet pattern is pressed in exactly half of a board's solutions, so the
    shortest presses at most half of those cells.
    """
    in_patterns = [part.support.bit_count() for part in eliminate(geometry).parts]
    return geometry.tokens.bit_count() - sum(count - count // 2 for count in in_patterns)


def possible_pars(geometry: Geometry, par: int | tuple[int, int] | None, target: Target) -> range:
    if not eliminate(geometry).provable:
        raise GenerationError(f"A {geometry} board has too many solutions to prove its par.")
    limit = par_limit(geometry)
    low, high = (par, par) if isinstance(par, int) else par or (1, limit)
    pars = target.possible_pars(max(low, 1), min(high, limit))
    if not pars:
        raise GenerationError(f"There is no {describe_request(geometry, par, target, False)}.")
    return pars


def _listed(space: Space, pars: range, target: Target, rng: Random, most: int) -> Iterator[int]:
    boards = space.all_with_par(pars[0], pars[-1], rng)
    if target.is_open:
        yield from islice(boards, _CANDIDATES)
        return
    # Grading a board costs more the larger it is, and the more lines the coach has to try.
    effort = most * _GRADING_COST
    for black in boards:
        par = (space.elimination.shortest(black) or 0).bit_count()
        graded = grade(Board(space.geometry, black), par)
        if target.is_met_by(graded):
            yield black
        if (effort := effort - grading_cost(space.geometry, par, graded)) <= 0:
            return


def describe_request(
    geometry: Geometry, par: int | tuple[int, int] | None, target: Target, symmetric: bool
) -> str:
    words = [target.label or "", "symmetric" if symmetric else "", f"{geometry} board"]
    if par is not None:
        low, high = (par, par) if isinstance(par, int) else par
        words.append(f"of par {low}" if low == high else f"of par {low}–{high}")
    if (shape := shape_name(geometry)) not in ("cross", None):
        words.append(f"with the {shape} shape")
    if target.techniques:
        names = " or ".join(f"“{TECHNIQUES[name].label.lower()}”" for name in target.techniques)
        words.append(f"for the technique {names}")
    return " ".join(filter(None, words))
