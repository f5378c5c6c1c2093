"""What to tell a player whose practice board is not quite the one that they ordered."""

from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from puzzles.core.wording import worded
from puzzles.models import Puzzle
from puzzles.models.puzzle import DIFFICULTIES
from puzzles.play.practice import Order
from solver.coach import TECHNIQUES
from solver.generator.supply import count_boards


def notice_for(order: Order, puzzle: Puzzle) -> str | None:
    """None when the board is as ordered, and others like it exist."""
    sentences = []
    if order.difficulty not in (None, puzzle.difficulty):
        asked, dealt = dict(DIFFICULTIES)[str(order.difficulty)], puzzle.get_difficulty_display()
        sentences.append(_nearest(asked, dealt))
    technique = order.technique if order.technique in TECHNIQUES else None
    if technique and technique != puzzle.technique:
        sentences.append(
            _nearest(worded(TECHNIQUES[technique].label), puzzle.get_technique_display())
        )
    # Holes fall elsewhere in each deal, which makes a new board.
    if not order.holes and _is_the_only_one(order, puzzle):
        sentences.append(gettext("There is only one such board, so you always get this one."))
    return " ".join(sentences) or None


def _nearest(asked: StrOrPromise, dealt: StrOrPromise) -> str:
    # Translators: Both are names of a difficulty or of a technique.
    return gettext(
        "No “%(asked)s” board of this kind could be found, so here is the nearest: “%(dealt)s”."
    ) % {"asked": asked, "dealt": dealt}


def _is_the_only_one(order: Order, puzzle: Puzzle) -> bool:
    count = count_boards(
        puzzle.board.geometry,
        par=order.par,
        difficulty=puzzle.difficulty if order.difficulty else None,
        technique=puzzle.technique if order.technique in TECHNIQUES else None,
    )
    return count == 1
