"""What each drill asks of its board, so that the lesson's idea is both needed and enough."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from puzzles.learn import clues
from puzzles.learn.clues import Opening
from solver import Board, GenerationError, Geometry
from solver.coach import SIDES, follow, whole_crosses
from solver.geometry import cells_of, mask_of
from solver.gf2 import solution_lengths
from solver.shapes import with_shape
from solver.symmetry import canonical_key, orbits

# The rarest drill takes under a thousand tries on average.
MAX_TRIES = 50_000

# Takes a board and the presses that solve it.
Need = Callable[[Board, int], bool]


@dataclass(frozen=True)
class Order:
    side: int
    par: int
    need: Need
    task: StrOrPromise
    # The edge to start from, where the drill gives it away.
    edge: str | None = None
    symmetry: str | None = None
    holes: int = 0
    wrap: bool = False
    shape: str = "cross"


def deal(order: Order, rng: Random, reserved: Collection[str] = ()) -> Board:
    """A board with just one shortest solution, so that any other press can be called a slip."""
    blank = Board(
        with_shape(Geometry(order.side, order.side, order.holes, order.wrap), order.shape)
    )
    groups = orbits(blank.geometry, order.symmetry)
    for _ in range(MAX_TRIES):
        solution = 0
        while solution.bit_count() < order.par:
            solution |= rng.choice(groups)
        if solution.bit_count() > order.par:
            continue
        board = blank.press(*cells_of(solution))
        if order.need(board, solution):
            lengths = solution_lengths(board)
            is_shortest = min(lengths) == order.par and lengths[order.par] == 1
            if is_shortest and canonical_key(board) not in reserved:
                return board
    raise GenerationError(gettext("No unused board could be found for this drill."))


def whole(board: Board, solution: int, *, on_edges: int) -> bool:
    """Every press shows as a whole cross, apart from the others, and nothing else does."""
    turned = sum(board.geometry.flips[cell].bit_count() for cell in cells_of(solution))
    return (
        (solution & _rim(board)).bit_count() == on_edges
        and turned == board.black.bit_count()
        and mask_of(whole_crosses(board)) == solution
    )


def false_cross(board: Board, solution: int) -> bool:
    """A full cross misleads. No press is on an edge, so every outermost token is a true tip."""
    rim = _rim(board)
    return not solution & rim and bool(mask_of(whole_crosses(board)) & ~solution & ~rim)


def cornered(board: Board, solution: int, *, count: int) -> bool:
    """The best fit at each black corner is right, and those are all the presses on the edges."""
    black = [corner for corner in clues.corners(board.geometry) if board.black >> corner & 1]
    fits = [clues.best_fit(board, corner) for corner in black]
    on_rim = cells_of(solution & _rim(board))
    return len(fits) == count and set(fits) == set(on_rim) and _is_tangled(board, solution)


def one_clear_edge(board: Board, solution: int, *, side: str) -> bool:
    clear = [each for each in SIDES if not solution & clues.edge(board.geometry, each)]
    starts_at_once = bool(board.black & clues.edge(board.geometry, side))
    return clear == [side] and starts_at_once and _is_tangled(board, solution)


def likely(
    board: Board, solution: int, *, guesses: int, drops: int = 0, sides: Sequence[str] = SIDES
) -> bool:
    """No fewer guesses will do. Taking the whitest opening first, just so many are dropped."""
    geometry = board.geometry
    if clues.fewest_guesses(geometry, solution) != guesses or not _is_tangled(board, solution):
        return False
    openings = clues.openings(geometry, guesses, sides)
    if not guesses and sum(each.leads_to(geometry, solution) for each in openings) > 1:
        return False
    return _is_found_after(board, solution, openings, drops)


def over_par_first(board: Board, solution: int, *, drops: int) -> bool:
    """The likeliest guess runs past par with rows still to chase."""
    if not likely(board, solution, guesses=1, drops=drops):
        return False
    first = min(clues.openings(board.geometry, 1), key=lambda each: each.black_left(board))
    return len(follow(board, *first).presses) > solution.bit_count() + 1


def paired(board: Board, solution: int, *, symmetry: str) -> bool:
    """Every edge needs two guesses or more, but the mirror makes one guess of a pair."""
    geometry = board.geometry
    if clues.fewest_guesses(geometry, solution) != 2:
        return False
    openings = [
        Opening(side, cells_of(group))
        for side in SIDES
        for group in orbits(geometry, symmetry)
        if not group & ~clues.edge(geometry, side) and _crosses_mirror(side, symmetry)
    ]
    return _is_found_after(board, solution, openings, 0)


def chased_down(board: Board, solution: int, *, guesses: int = 0) -> bool:
    """The top row has no press. Of the tokens that the twist leaves undecided, so many have."""
    undecided = mask_of(follow(board, "top").edge)
    return (
        not solution & clues.edge(board.geometry, "top")
        and (solution & undecided).bit_count() == guesses
        and _is_tangled(board, solution)
    )


def needs_fixing(board: Board, solution: int) -> bool:
    """No edge can simply be chased to white."""
    return not any(follow(board, side).solved for side in SIDES)


def _crosses_mirror(side: str, symmetry: str) -> bool:
    return (side in ("top", "bottom")) == (symmetry == "mirror")


def _is_found_after(board: Board, solution: int, openings: list[Opening], drops: int) -> bool:
    """No tie leaves it to luck."""
    right = [each.black_left(board) for each in openings if each.leads_to(board.geometry, solution)]
    if not right:
        return False
    wrong = [
        each.black_left(board) for each in openings if not each.leads_to(board.geometry, solution)
    ]
    return min(right) not in wrong and sum(left < min(right) for left in wrong) == drops


def _is_tangled(board: Board, solution: int) -> bool:
    """Pressing the whole crosses is not enough."""
    return mask_of(whole_crosses(board)) != solution


def _rim(board: Board) -> int:
    top, left, bottom, right = (clues.edge(board.geometry, side) for side in SIDES)
    return top | left | bottom | right


def from_edge(side: int, par: int, edge: str, task: StrOrPromise) -> Order:
    return Order(side, par, partial(one_clear_edge, side=edge), task, edge)


def mirrored(side: int, par: int, symmetry: str, task: StrOrPromise) -> Order:
    return Order(side, par, partial(paired, symmetry=symmetry), task, symmetry=symmetry)
