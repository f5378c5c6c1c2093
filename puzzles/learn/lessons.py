"""The material of the lessons. Every solution, table and figure comes from the solver."""

from collections import Counter
from functools import cache
from typing import Any

from puzzles.boards import examples
from solver import Board, Geometry, solve
from solver.geometry import cells_of
from solver.gf2 import quiet_patterns
from solver.repair import repair

# Drawn as boards, black for pressed. These are the easiest of their sizes to remember.
_COLUMNS = Board.parse("bwbwb/bwbwb/wwwww/bwbwb/bwbwb")
_ROWS = Board.parse("bbwbb/wwwww/bbwbb/wwwww/bbwbb")
_RING = Board.parse("wbbw/bwwb/bwwb/wbbw")


def chase(board: Board) -> tuple[int, ...]:
    """The presses that whiten each row from the row below, which leaves only the last row."""
    presses = []
    for cell in range(board.geometry.size - board.width):
        if board.black >> cell & 1:
            presses.append(cell + board.width)
            board = board.press(cell + board.width)
    return tuple(presses)


def chase_table(geometry: Geometry) -> dict[str, tuple[int, ...]]:
    """For each last row that a chase can leave, the fewest top-row presses that cure it."""
    table: dict[str, tuple[int, ...]] = {}
    for top_row in sorted(range(1 << geometry.width), key=int.bit_count):
        board = Board(geometry).press(*cells_of(top_row))
        # Presses undo themselves, so what makes a last row from white also clears it.
        table.setdefault(board.press(*chase(board)).rows[-1], cells_of(top_row))
    return {last_row: cells for last_row, cells in table.items() if cells}


def chased_solution(board: Board) -> tuple[int, ...]:
    """Every press of the whole method: chase, cure from the top row, chase again."""
    first = chase(board)
    cure = chase_table(board.geometry).get(board.press(*first).rows[-1], ())
    return (*first, *cure, *chase(board.press(*first, *cure)))


@cache
def material() -> dict[str, dict[str, Any]]:
    """What each lesson's text and live board need, as JSON, by the lesson's name."""
    chased = chased_solution(examples.CHASE)
    columns, rows = cells_of(_COLUMNS.black), cells_of(_ROWS.black)
    table = chase_table(examples.CHASE.geometry)
    checks = quiet_patterns(examples.SIEVE.geometry)
    return {
        "order": _solved(examples.ANY_ORDER),
        "twice": _solved(examples.WASTEFUL) | {"presses": examples.WASTEFUL_PRESSES},
        "overlap": {"rounds": [_solved(board) for board in examples.OVERLAPS]},
        "chase": _solved(examples.CHASE)
        | {"table": [{"last_row": row, "cells": cells} for row, cells in table.items()]},
        "quiet": Board(_COLUMNS.geometry).as_json()
        | {"patterns": [columns, rows, cells_of(_COLUMNS.black ^ _ROWS.black)]},
        "shorten": _solved(examples.CHASE)
        | {
            "chased": sorted(cell for cell, times in Counter(chased).items() if times % 2),
            "patterns": [columns, rows],
        },
        "witness": examples.STUCK.as_json() | {"witness": cells_of(_RING.black)},
        "sieve": examples.SIEVE.as_json()
        | {"checks": [cells_of(check) for check in checks], "repair": repair(examples.SIEVE)},
    }


def _solved(board: Board) -> dict[str, Any]:
    result = solve(board)
    return board.as_json() | {"cells": result.cells, "par": result.length}
