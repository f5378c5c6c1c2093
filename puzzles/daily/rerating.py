"""Giving a technique, and the label that follows from it, to stored puzzles that have none."""

from puzzles.daily.schedule import calendar_lock
from puzzles.models import Puzzle
from puzzles.models.stock import PracticeBoard
from solver.difficulty import grade

BATCH = 50


def rerate_some() -> bool:
    """One batch, newest first, so that the coming days are right soonest. True if more is owed."""
    puzzles = Puzzle.objects.unrated().order_by("-pk")[:BATCH]
    grades = [(puzzle, grade(puzzle.board, puzzle.proven_par)) for puzzle in puzzles]
    for puzzle, graded in grades:
        # Under the lock no day is published meanwhile, and no curator edits the board.
        with calendar_lock():
            same = Puzzle.objects.unrated().filter(pk=puzzle.pk, key=puzzle.key)
            # A published daily keeps the label that its players saw.
            mislabelled = same.filter(daily__number=None).exclude(difficulty=graded.label)
            if mislabelled.update(difficulty=graded.label):
                # It was stocked to fill an order for its old label.
                PracticeBoard.objects.filter(puzzle=puzzle).update(in_stock=False)
            same.update(technique=graded.technique, effort=graded.effort)
    return Puzzle.objects.unrated().exists()
