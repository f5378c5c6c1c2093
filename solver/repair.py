"""Making an unsolvable board solvable by turning single tokens."""

from solver.board import Board
from solver.geometry import cells_of, mask_of
from solver.gf2 import eliminate
from solver.quiet import split

_STEPS = 300_000


def repair(board: Board) -> tuple[int, ...]:
    """A few single tokens to turn so that the board can be solved; none if it already can.

    They are the fewest possible unless a bounded search runs out, as it can on a large board.
    """
    elimination = eliminate(board.geometry)
    wrong = elimination.syndrome(board.black)
    if not wrong:
        return ()
    # Turning the stubborn tokens that the syndrome names always works.
    fallback = mask_of(elimination.stubborn[bit] for bit in cells_of(wrong))
    parts = [part for part in split(elimination.invariants) if part.support & fallback]
    # Long syndromes are slow to hash, and leave the search little chance of finishing.
    turned, steps = 0, _STEPS // len(parts) // (1 + len(elimination.stubborn) // 24)
    for part in parts:
        stubborn = fallback & part.support
        moves = {
            elimination.responses[cell] >> elimination.size: 1 << cell
            for cell in reversed(cells_of(part.support))
        }
        turned |= _fewest(elimination.syndrome(stubborn), moves, steps) or stubborn
    return cells_of(turned)


def repair_to_a_puzzle(board: Board) -> tuple[int, ...]:
    """As `repair`, but to the nearest board of one press if that would leave all white."""
    cells = repair(board)
    if not cells or mask_of(cells) != board.black:
        return cells
    changes = (flip ^ board.black for flip in board.geometry.flips if flip)
    return cells_of(min(changes, key=int.bit_count, default=board.black))


def _fewest(target: int, moves: dict[int, int], steps: int) -> int | None:
    """Breadth-first search over syndromes, meeting itself halfway to the target."""
    known = frontier = {0: 0}
    while frontier:
        found: dict[int, int] = {}
        for syndrome, tokens in frontier.items():
            steps -= len(moves)
            if steps < 0:
                return None
            for change, token in moves.items():
                if (after := syndrome ^ change) not in known:
                    if after ^ target in known:
                        return tokens ^ token ^ known[after ^ target]
                    found[after] = tokens | token
        for syndrome, tokens in found.items():
            if syndrome ^ target in found:
                return tokens ^ found[syndrome ^ target]
        known, frontier = known | found, found
    return None
