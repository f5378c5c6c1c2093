"""What the solver can say about a board that someone is building."""

from typing import Any

from solver import Board, solve
from solver.difficulty import rate
from solver.repair import repair_to_a_puzzle
from solver.shapes import shape_name


def analyse(board: Board) -> dict[str, Any]:
    """The board with its par and a solution, or with a witness and a repair, as JSON."""
    result = solve(board)
    rating = rate(board) if result.cells and result.proven else None
    return {
        "board": list(board.rows),
        "wrap": board.wrap,
        "shapes": board.shapes,
        "shape": shape_name(board.geometry),
        "solvable": result.solvable,
        "par": result.length,
        "proven": result.proven,
        "cells": None if result.cells is None else list(result.cells),
        "solutions": result.solutions,
        "difficulty": rating.label if rating else None,
        "technique": rating.technique if rating else None,
        "witness": None if result.witness is None else list(result.witness),
        "repair": None if result.solvable else list(repair_to_a_puzzle(board)),
    }
