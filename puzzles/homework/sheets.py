"""Boards on paper, and which of their solutions an answer key may show."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from random import Random
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext

from puzzles.boards import proving
from puzzles.core.errors import Withheld
from puzzles.core.wording import worded
from puzzles.homework.progress import Item
from puzzles.learn import drill_boards
from puzzles.learn.drill_orders import DRILL_SETS
from puzzles.models import Puzzle
from puzzles.play import practice, unaided
from puzzles.players.models import Player
from solver import Board, solve
from solver.shapes import twists


class Token(NamedTuple):
    column: int
    row: int
    is_black: bool
    is_pressed: bool


@dataclass(frozen=True)
class PrintedBoard:
    puzzle: Puzzle
    presses: Sequence[int] = ()
    is_withheld: bool = False

    @property
    def tokens(self) -> list[Token]:
        board = self.puzzle.board
        geometry = board.geometry
        return [
            Token(*geometry.position(cell), bool(board.black >> cell & 1), cell in self.presses)
            for cell in range(geometry.size)
            if geometry.has_token(cell)
        ]

    @property
    def twists(self) -> list[str]:
        return [worded(twist) for twist in twists(self.puzzle.board.geometry)]


def puzzles_of(assignment_id: UUID, items: Sequence[Item]) -> list[Puzzle]:
    """A lesson prints as a board for each of its drills."""
    puzzles = [item.puzzle for item in items if item.puzzle]
    for lesson in (item.lesson for item in items if item.lesson and item.lesson.drills):
        for board in _drills(assignment_id, lesson.slug):
            cells = solve(board).cells or ()
            fields = proving.board_fields(board)
            puzzles.append(
                Puzzle(title=str(lesson.title), par=len(cells), solution=cells, **fields)
            )
    return puzzles


@lru_cache(maxsize=256)
def _drills(assignment_id: UUID, lesson: str) -> list[Board]:
    """Seeded by the assignment, so that the worksheet and its key always have the same boards."""
    rng = Random(f"{assignment_id} {lesson}")
    return [drill_boards.deal(order, rng) for order in DRILL_SETS[lesson].orders]


def worksheet(puzzles: Sequence[Puzzle]) -> list[PrintedBoard]:
    return [PrintedBoard(puzzle) for puzzle in puzzles]


def answer_key(viewer: Player, puzzles: Sequence[Puzzle], now: datetime) -> list[PrintedBoard]:
    if viewer.is_pupil:
        raise Withheld("withheld", gettext("The answer key is for teachers."))
    withheld = practice.reserved_keys(now) | unaided.keys_in_own_games(viewer, now)
    return [
        PrintedBoard(puzzle, is_withheld=True)
        if puzzle.key in withheld
        else PrintedBoard(puzzle, puzzle.solution)
        for puzzle in puzzles
    ]
