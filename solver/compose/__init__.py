"""Fitting a picture: the solvable boards that differ from it in the fewest tokens."""

from collections.abc import Callable, Collection, Iterable
from random import Random

from solver.board import Board
from solver.compose.search import Search
from solver.errors import BoardError, GenerationError, OptionError
from solver.generator import describe_request, possible_pars
from solver.generator.target import Target
from solver.geometry import cells_of, mask_of
from solver.symmetry import SYMMETRIES, has_symmetry

MAX_COUNT = 20
NEAR_EQUAL = 2
"""A symmetric fit is chosen over a lopsided one that changes up to this many tokens fewer."""

# In microseconds, roughly.
_WORK = 350_000
_ANY = Target.of(None)


class NoFit(GenerationError):
    """No board meets the request. `nearest` came closest, and is None if no board is solvable."""

    def __init__(self, message: str, nearest: Board | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def fit(
    picture: Board,
    *,
    par: int | tuple[int, int] | None = None,
    difficulty: str | None = None,
    technique: str | Collection[str] | None = None,
    symmetric: bool = False,
    keep: Iterable[int] = (),
    count: int = 4,
    rng: Random | None = None,
    accept: Callable[[Board], bool] | None = None,
    effort: float = 1.0,
) -> list[Board]:
    """Up to `count` unsolved boards with a proven par, the nearest to the picture first.

    `par` is the most, or an inclusive range. The tokens in `keep` stay as they are drawn. `accept`
    can veto boards, and `effort` scales the work. With no `rng` the answer is always the same.
    `symmetric` allows only boards that keep a symmetry of the picture's.
    """
    geometry, rng = picture.geometry, rng or Random(0)
    target, kept = Target.of(difficulty, technique), _kept(picture, keep)
    if not 1 <= count <= MAX_COUNT:
        raise OptionError(f"The count is from 1 to {MAX_COUNT}, not {count}.")
    par = (1, par) if isinstance(par, int) else par
    if par and not 1 <= par[0] <= par[1]:
        raise OptionError("Par starts at 1, and the lowest cannot be above the highest.")
    every_par = possible_pars(geometry, None, _ANY)
    low, high = par or (1, every_par[-1])
    pars = target.possible_pars(low, min(high, every_par[-1]))
    # A request that counting rules out still gets a search, for the nearest miss.
    aims = (pars, target) if pars else (every_par[min(low, every_par[-1]) - 1 : high], _ANY)
    kinds = _symmetries(picture)

    def is_allowed(board: Board) -> bool:
        is_lopsided = symmetric and not any(has_symmetry(board, kind) for kind in kinds)
        return not is_lopsided and (not accept or accept(board))

    search = Search(picture, *aims, kept, rng, is_allowed, int(_WORK * effort))
    search.run(count, [*kinds] if symmetric else _with_free_walks(kinds))
    if pars and search.found:
        return _chosen(picture, kinds, search.found, count)
    wanted = describe_request(geometry, par, target, symmetric)
    reason = " that keeps the locked tokens" if kept else ""
    raise NoFit(f"No {wanted}{reason} could be found.", search.nearest_miss())


def changed_cells(picture: Board, board: Board) -> tuple[int, ...]:
    return cells_of(picture.black ^ board.black)


def is_balanced(picture: Board, board: Board) -> bool:
    """Whether the board keeps a symmetry of the picture's. Lopsided changes look like dirt."""
    return any(has_symmetry(board, kind) for kind in _symmetries(picture))


def _symmetries(picture: Board) -> list[str]:
    return [kind for kind in SYMMETRIES if has_symmetry(picture, kind)]


def _with_free_walks(kinds: list[str]) -> list[str | None]:
    """A free walk has far more boards to cover, so it gets most of the turns."""
    return [each for kind in kinds for each in (kind, None, None)] or [None]


def _kept(picture: Board, keep: Iterable[int]) -> int:
    cells = list(keep)
    for cell in cells:
        if not 0 <= cell < picture.geometry.size:
            raise BoardError(f"Cell {cell} is not on this {picture.width}×{picture.height} board.")
    return mask_of(cells) & picture.geometry.tokens


def _chosen(picture: Board, kinds: list[str], found: list[Board], count: int) -> list[Board]:
    """The very nearest, then symmetric fits in preference to their near equals."""
    order = {
        board: (len(changed_cells(picture, board)), sum(not has_symmetry(board, k) for k in kinds))
        for board in found
    }

    def preference(board: Board) -> tuple[int, int]:
        changes, symmetries_lost = order[board]
        is_lopsided = symmetries_lost == len(kinds)
        return changes + NEAR_EQUAL * is_lopsided, symmetries_lost

    nearest, *others = sorted(order, key=order.__getitem__)
    return sorted([nearest, *sorted(others, key=preference)[: count - 1]], key=order.__getitem__)
