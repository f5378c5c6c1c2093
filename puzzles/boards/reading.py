"""Boards from what people type, paste and link to. What is not a board is refused, with why."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext

from puzzles.core.errors import Invalid
from puzzles.core.wording import worded
from solver import Board, BoardError, formats
from solver.formats.records import TooManyBoards

# Longer text must be a single board: thousands of small ones would take seconds to read.
MAX_TEXT_OF_SEVERAL = 20_000


def read_board(
    text: str,
    *,
    black: str | None = None,
    wrap: bool = False,
    shapes: Sequence[Sequence[int]] | None = None,
) -> Board:
    """The one board in `text`. `shapes` lists the cells that each press turns."""
    try:
        board = Board.parse(text, black=black, wrap=wrap)
        if shapes is None:
            return board
        return Board.from_rows(board.rows, wrap=board.wrap, shapes=shapes)
    except BoardError as error:
        raise Invalid("bad_board", worded(str(error))) from None


def read_boards(
    text: str, *, black: str | None = None, wrap: bool = False
) -> list[tuple[Board, list[str]]]:
    """Each board in `text`, with notes on what was guessed or skipped in reading it."""
    try:
        if len(text) > MAX_TEXT_OF_SEVERAL:
            readings = [formats.read_one(text, black=black, wrap=wrap)]
        else:
            readings = formats.read(text, black=black, wrap=wrap)
        return [(Board(each.geometry, each.black), worded(each.notes)) for each in readings]
    except TooManyBoards:
        raise Invalid(
            "bad_board",
            gettext(
                "Text that holds more than one board can be at most %(most)s characters long. "
                "Give fewer boards at a time."
            )
            % {"most": intcomma(MAX_TEXT_OF_SEVERAL)},
        ) from None
    except BoardError as error:
        raise Invalid("bad_board", worded(str(error))) from None
