"""What a list of presses is worth."""

from collections.abc import Iterable
from dataclasses import dataclass, field

MAX_PRESSES = 2000
MIN_POINTS = 10
POINTS_AT_PAR = 100


@dataclass
class MoveStack:
    """Pressing the latest standing move again undoes it: free, but no move is given back."""

    standing: list[int] = field(default_factory=list)
    moves: int = 0

    @classmethod
    def after(cls, presses: Iterable[int]) -> "MoveStack":
        stack = cls()
        for cell in presses:
            stack.press(cell)
        return stack

    def press(self, cell: int) -> bool:
        """Take a press, and say whether it was an undo."""
        if self.standing and self.standing[-1] == cell:
            self.standing.pop()
            return True
        self.standing.append(cell)
        self.moves += 1
        return False


def score(presses: Iterable[int]) -> int:
    return MoveStack.after(presses).moves


def points(par: int, score: int) -> int:
    """100 × par ÷ score, rounded half up."""
    return max(MIN_POINTS, (200 * par + score) // (2 * score))
