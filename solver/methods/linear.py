"""The `gf2` method. Its work is bounded by the geometry, so it has no use for a budget."""

from solver.board import Board
from solver.gf2 import eliminate
from solver.methods.search import Found


def search(board: Board, budget: int | None = None) -> Found:
    elimination = eliminate(board.geometry)
    presses = elimination.shortest(board.black)
    if presses is None:
        return Found(None, 0)
    return Found(presses, elimination.states, elimination.provable or not presses)
