"""Exact solutions for Token Flip boards. Needs numpy, and no Django."""

from solver.batch import solve_many
from solver.board import Board
from solver.errors import (
    BoardError,
    BudgetExceeded,
    GenerationError,
    OptionError,
    ProofError,
    SolverError,
)
from solver.geometry import Geometry
from solver.methods import solve
from solver.result import Result

__all__ = [
    "Board",
    "BoardError",
    "BudgetExceeded",
    "GenerationError",
    "Geometry",
    "OptionError",
    "ProofError",
    "Result",
    "SolverError",
    "solve",
    "solve_many",
]
