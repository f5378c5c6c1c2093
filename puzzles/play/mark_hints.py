"""A hint about the player's pencil marks, in the same three depths as any other."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from solver import Board
from solver.marks import Reading, Verdict, read_marks


@dataclass(frozen=True)
class MarkHint:
    verdict: Verdict
    cell: int | None
    area: tuple[int, ...]
    clue: int | None
    where: str
    reason: str
    press: str


def hint_on_marks(
    board: Board, marks: Sequence[int], ruled_out: Sequence[int], guesses: Sequence[int]
) -> MarkHint | None:
    if not marks and not ruled_out:
        return None
    reading = read_marks(board, marks, ruled_out, guesses)
    return MarkHint(
        reading.verdict, reading.cell, reading.area, reading.clue, *_depths(board, reading)
    )


def _depths(board: Board, reading: Reading) -> tuple[str, str, str]:
    if reading.cell is None:
        done = gettext("Your marks solve the board in the fewest moves. Play them.")
        return done, done, done
    cell = _place(board, reading.cell)
    if reading.verdict == "wrong-mark":
        return (
            gettext("These marks cannot lead to the shortest solution. One of them is wrong."),
            # Translators: Rows are horizontal, and counted from the top. Columns are counted from
            # the screen's left.
            gettext("The first wrong mark is in row %(row)d.") % cell,
            gettext("The mark at column %(column)d, row %(row)d is wrong.") % cell,
        )
    if reading.clue is None:
        return (
            # Translators: To cross out is to put a pencil × on a token.
            gettext("You have crossed out a token that needs a press."),
            gettext("That token is in row %(row)d.") % cell,
            gettext("Rub out the × at column %(column)d, row %(row)d.") % cell,
        )
    clue = _place(board, reading.clue)
    mark = gettext("Mark the token at column %(column)d, row %(row)d.") % cell
    if reading.verdict == "guess":
        return (
            gettext("Your marks are right so far. A highlighted token needs a mark too."),
            gettext("Try a mark that flips the token at column %(column)d, row %(row)d.") % clue,
            mark,
        )
    return (
        gettext("Your marks are right so far. Which highlighted token would end black?"),
        gettext(
            "The token at column %(column)d, row %(row)d would end black. "
            "Only one press that you have not yet decided can flip it."
        )
        % clue,
        mark,
    )


def _place(board: Board, cell: int) -> dict[str, int]:
    column, row = board.geometry.position(cell)
    return {"column": column, "row": row}
