"""Trying lines of play in the order that a person would, until one reaches par.

A line is an edge, some guessed presses on it, and the chase that follows. Lines with fewer guesses
come first, and among those the ones that leave the fewest black tokens on their edge, because each
of those costs a press.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, comb

from solver.board import Board
from solver.coach.sweeps import Sweep, sweeps_of
from solver.coach.techniques import technique_of
from solver.geometry import cells_of, mask_of
from solver.symmetry import symmetries_of

MAX_LINES = 50_000
"""The budget. A plain 10×10 board has 4,096 lines in all, and a plain 13×13 has 32,768."""

_Moves = Sequence[int]
_Rank = tuple[bool, int, int]
# The place of its last guess on the edge, its presses, the tokens that they leave black, and the
# board after the guesses alone. A plain tuple, as there can be tens of thousands.
_Line = tuple[int, int, int, int]


@dataclass(frozen=True)
class Finding:
    """How par was reached, before it is put into words."""

    presses: int
    sweep: Sweep | None
    """None where whole crosses were enough."""
    effort: int
    """The presses followed along every line that was tried, and one for each line dropped."""
    dropped: int = 0
    dead_end: Sweep | None = None
    """An edge that was tried first, without a guess, and failed."""

    @property
    def guesses(self) -> int:
        return (self.presses & self.sweep.edge).bit_count() if self.sweep else 0

    @property
    def technique(self) -> str:
        return technique_of(self.guesses) if self.sweep else "crosses"


def whole_crosses(board: Board) -> tuple[int, ...]:
    """The cells whose press would turn only black tokens, whether or not par needs them."""
    white = ~board.black
    return tuple(
        cell for cell, shape in enumerate(board.geometry.flips) if shape and not shape & white
    )


def search(board: Board, par: int) -> Finding | None:
    """None if no line within the budget reaches par."""
    crosses = whole_crosses(board)
    turns = sum(board.geometry.flips[cell].bit_count() for cell in crosses)
    # As many turns as black tokens: no two crosses overlap, so each is whole when its time comes.
    if (len(crosses), turns) == (par, board.black.bit_count()) and board.press(*crosses).is_solved:
        return Finding(mask_of(crosses), None, par)
    moves = list(symmetries_of(board).values())
    edges = [_Lines(board, sweep, moves) for sweep in _unlike(sweeps_of(board.geometry), moves)]
    spent = 0
    for guesses in range(min(par, max(lines.sweep.edge.bit_count() for lines in edges)) + 1):
        spent += sum(comb(lines.sweep.edge.bit_count(), guesses) for lines in edges)
        if spent > MAX_LINES:
            return None
        winners = [(lines, line) for lines in edges for line in lines.deepen(par)]
        if winners:
            return _finding(edges, winners, moves, par)
    return None


def is_kept(cells: int, move: _Moves) -> bool:
    """Whether a turn of the board carries this set of cells onto itself."""
    return all(cells >> move[cell] & 1 for cell in cells_of(cells))


class _Lines:
    """The lines from one edge that have been tried so far."""

    def __init__(self, board: Board, sweep: Sweep, moves: Iterable[_Moves]) -> None:
        self.sweep = sweep
        self.share = 1 / sum(other.side == sweep.side for other in sweeps_of(board.geometry))
        self.tried: list[_Line] = []
        self._mirrors = [move for move in moves if is_kept(sweep.edge, move)]
        self._black = board.black
        self._deepest: list[_Line] = []

    def deepen(self, par: int) -> list[_Line]:
        """Try every line with one more guess than before. Gives those that reach par."""
        if self.tried:
            flips, cells = self.sweep.geometry.flips, cells_of(self.sweep.edge)
            guesses = [(i, *self.sweep.effects[i], flips[cell]) for i, cell in enumerate(cells)]
            self._deepest = [
                (index, presses ^ more, left ^ change, seen ^ turned)
                for last, presses, left, seen in self._deepest
                for index, more, change, turned in guesses[last + 1 :]
            ]
        else:
            self._deepest = [(-1, *self.sweep.chase(self._black), self._black)]
        self.tried += self._deepest
        return [line for line in self._deepest if not line[2] and line[1].bit_count() <= par]

    def rank(self, line: _Line) -> _Rank:
        """Lower is tried sooner. On a symmetric board, guesses that match come before the rest."""
        _, presses, _, seen = line
        guessed = presses & self.sweep.edge
        matches = not guessed or any(is_kept(guessed, move) for move in self._mirrors)
        return not matches, guessed.bit_count(), (seen & self.sweep.edge).bit_count()


def _unlike(sweeps: Iterable[Sweep], moves: Collection[_Moves]) -> Iterable[Sweep]:
    """Nobody tries an edge that is the mirror image of one they have tried."""
    seen = set()
    for sweep in sweeps:
        if (sweep.border, frozenset(sweep.clues)) in seen:
            continue
        yield sweep
        for move in moves:
            clues = frozenset((move[cell], move[clue]) for cell, clue in sweep.clues)
            seen.add((frozenset(move[cell] for cell in sweep.border), clues))


def _finding(
    edges: Sequence[_Lines],
    winners: Sequence[tuple[_Lines, _Line]],
    moves: Collection[_Moves],
    par: int,
) -> Finding:
    def preference(winner: tuple[_Lines, _Line]) -> tuple[_Rank, bool]:
        lines, line = winner
        return lines.rank(line), not any(is_kept(line[1], move) for move in moves)

    best, found = min(winners, key=preference)
    rank = best.rank(found)
    # A line that looks as good as the winner counts as tried, so that no side is favoured and a
    # board takes the same effort whichever way up it lies.
    failures = [
        (lines, line)
        for lines in edges
        for line in lines.tried
        if (line[2] or line[1].bit_count() > par) and lines.rank(line) <= rank
    ]
    # Where a side has two sweeps, a person uses one or the other, so each counts half.
    dropped = ceil(sum(lines.share for lines, _ in failures))
    followed = ceil(sum(lines.share * min(line[1].bit_count(), par) for lines, line in failures))
    dead_end = None
    if found[1] & best.sweep.edge:
        dead_end = best.sweep
    elif failures:
        dead_end = min(failures, key=lambda failure: failure[0].rank(failure[1]))[0].sweep
    return Finding(found[1], best.sweep, par + followed + dropped, dropped, dead_end)
