from dataclasses import dataclass
from typing import Any

from solver.board import Board


# Not frozen: a frozen dataclass takes a quarter of a small solve to build, and none is shared.
@dataclass(slots=True)
class Result:
    """What every method answers."""

    board: Board
    cells: tuple[int, ...] | None
    solutions: int
    """How many sets of presses meet the goal, whatever their length. It can pass 2**1000."""
    method: str
    proven: bool = True
    witness: tuple[int, ...] | None = None
    states_visited: int = 0
    goal: str = "white"
    reaches: str = "white"

    @property
    def solvable(self) -> bool:
        return self.cells is not None

    @property
    def length(self) -> int | None:
        return None if self.cells is None else len(self.cells)

    def as_json(self) -> dict[str, Any]:
        return self.board.as_json() | {
            "solvable": self.solvable,
            "length": self.length,
            "cells": None if self.cells is None else list(self.cells),
            "proven": self.proven,
            "solutions": self.solutions,
            "method": self.method,
            "witness": None if self.witness is None else list(self.witness),
            "reaches": self.reaches,
        }
