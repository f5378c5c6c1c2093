"""Checking a claim about a board by pressing and counting alone.

Nothing here comes from the methods or the elimination, not even the table of what a press turns.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from solver.board import Board
from solver.errors import ProofError
from solver.geometry import Geometry

MAX_LINKED_PATTERNS = 20


@dataclass(frozen=True)
class Certificate:
    """Why no fewer presses than `solution` turn a board white. Each set of presses is a mask."""

    solution: int
    quiet_patterns: tuple[int, ...]
    independent_presses: tuple[int, ...]
    """Sets with independent effects, enough of them to leave room for no other quiet pattern."""

    def as_json(self) -> dict[str, Any]:
        return {
            "solution": _members(self.solution),
            "quiet_patterns": [_members(mask) for mask in self.quiet_patterns],
            "independent_presses": [_members(mask) for mask in self.independent_presses],
        }


def check(board: Board, certificate: Certificate) -> None:
    """Raise ProofError unless the certificate's solution is a shortest way to all white."""
    solution = certificate.solution
    if _effect(board.geometry, solution) != board.black:
        raise ProofError("The solution does not turn the board white.")
    _check_complete(board.geometry, certificate.quiet_patterns, certificate.independent_presses)
    if not solution:
        return
    # Any other solution differs by a quiet pattern, and unlinked patterns change length separately.
    for patterns in _linked_groups(certificate.quiet_patterns):
        if len(patterns) > MAX_LINKED_PATTERNS:
            raise ProofError("There are too many quiet patterns to try every combination.")
        half = len(patterns) // 2
        firsts = _combinations(patterns[:half], solution)
        for second in _combinations(patterns[half:], 0):
            if min(map(int.bit_count, map(second.__xor__, firsts))) < solution.bit_count():
                raise ProofError("A quiet pattern shortens the solution.")


def check_witness(board: Board, witness: Iterable[int], goal: str = "white") -> None:
    """Raise ProofError unless the witness shows that no presses meet the goal."""
    cells = set(witness)
    if not all(board.geometry.has_token(cell) for cell in cells):
        raise ProofError("The witness names a cell that is not a token.")
    mask = sum(1 << cell for cell in cells)
    if any((turned & mask).bit_count() % 2 for turned in _turned_by(board.geometry)):
        raise ProofError("A press turns an odd number of the witness's tokens.")
    if (mask & board.black).bit_count() % 2 == 0:
        raise ProofError("An even number of the witness's tokens are black.")
    if goal == "either" and (mask & ~board.black).bit_count() % 2 == 0:
        raise ProofError("An even number of the witness's tokens are white.")


@lru_cache(maxsize=16)
def _check_complete(geometry: Geometry, quiet: tuple[int, ...], presses: tuple[int, ...]) -> None:
    """Sets with different highest cells are independent, and rank + nullity = tokens."""
    if any(_effect(geometry, pattern) for pattern in quiet):
        raise ProofError("A quiet pattern changes the board.")
    if len({pattern.bit_length() for pattern in quiet} - {0}) < len(quiet):
        raise ProofError("The quiet patterns are not shown to be independent.")
    rank = len({_effect(geometry, each).bit_length() for each in presses} - {0})
    if rank + len(quiet) != geometry.tokens.bit_count():
        raise ProofError("The quiet patterns are not shown to be all of them.")


def _linked_groups(patterns: Iterable[int]) -> list[list[int]]:
    groups: list[list[int]] = []
    for pattern in patterns:
        linked = [group for group in groups if any(pattern & other for other in group)]
        groups = [group for group in groups if group not in linked]
        groups.append([pattern, *(other for group in linked for other in group)])
    return groups


def _combinations(patterns: Sequence[int], start: int) -> list[int]:
    sums = [start]
    for pattern in patterns:
        sums += [each ^ pattern for each in sums]
    return sums


def _members(mask: int) -> list[int]:
    return [cell for cell in range(mask.bit_length()) if mask >> cell & 1]


def _effect(geometry: Geometry, presses: int) -> int:
    if presses & ~geometry.tokens:
        raise ProofError("The certificate presses a cell that is not a token.")
    turned_by, effect = _turned_by(geometry), 0
    for cell in _members(presses):
        effect ^= turned_by[cell]
    return effect


@lru_cache(maxsize=16)
def _turned_by(geometry: Geometry) -> tuple[int, ...]:
    if geometry.shapes is not None:
        return geometry.shapes
    width, height = geometry.width, geometry.height
    turned = []
    for y in range(height):
        for x in range(width):
            near = {(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            if geometry.wrap:
                near = {(a % width, b % height) for a, b in near}
            cross = sum(1 << b * width + a for a, b in near if 0 <= a < width and 0 <= b < height)
            turned.append(cross & geometry.tokens if geometry.has_token(y * width + x) else 0)
    return tuple(turned)
