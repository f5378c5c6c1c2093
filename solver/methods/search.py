"""What the methods have in common."""

from typing import NamedTuple, Protocol

from solver.board import Board
from solver.errors import BudgetExceeded


class Found(NamedTuple):
    presses: int | None
    """A way to all white, or None if there is none."""
    states_visited: int
    proven: bool = True


class Search(Protocol):
    def __call__(self, board: Board, budget: int | None, /) -> Found: ...


def over_budget(method: str) -> BudgetExceeded:
    return BudgetExceeded(
        f"The {method} search ran out of its budget of states before it had an answer. "
        "Use the gf2 method, which solves any board at once."
    )
