"""Counting all the boards of a geometry by par."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import Any

from solver.board import Board
from solver.geometry import Geometry, cells_of
from solver.gf2 import count_solutions
from solver.methods import bfs


@dataclass(frozen=True)
class Census:
    """`by_length`, `longest` and `hardest` are None when `left_out` says why."""

    boards: int
    solvable: int
    by_length: tuple[int, ...] | None = None
    longest: int | None = None
    hardest: Board | None = None
    left_out: str | None = None

    def as_json(self) -> dict[str, Any]:
        described = {
            "boards": self.boards,
            "solvable": self.solvable,
            "by_length": None if self.by_length is None else list(self.by_length),
            "longest": self.longest,
        }
        return described if self.left_out is None else {**described, "left_out": self.left_out}


def census(geometry: Geometry, progress: Callable[[int, int], None] | None = None) -> Census:
    """`progress` hears how many boards are counted, and of how many, while a search runs."""
    tokens = cells_of(geometry.tokens)
    boards = 1 << len(tokens)
    solvable = boards // count_solutions(geometry)
    if solvable == boards:
        # Each set of presses makes a different board, and is that board's only solution.
        by_length = tuple(comb(len(tokens), length) for length in range(len(tokens) + 1))
        return Census(boards, solvable, by_length, len(tokens), Board(geometry).press(*tokens))
    if len(tokens) > bfs.MAX_CELLS:
        left_out = (
            "The counts by par and a hardest board are left out: they need at most "
            f"{bfs.MAX_CELLS} tokens, or a size whose solutions are unique."
        )
        return Census(boards, solvable, left_out=left_out)
    exploration, counts, furthest = bfs.Exploration(geometry), [], 0
    for frontier in exploration.frontiers():
        counts.append(frontier.size)
        furthest = int(frontier.min())
        if progress is not None:
            progress(exploration.visited, solvable)
    hardest = Board(geometry, exploration.unpack(furthest))
    return Census(boards, solvable, tuple(counts), len(counts) - 1, hardest)
