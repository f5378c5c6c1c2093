"""The coach's next press from any position, in three depths: where, why, and which."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver.board import Board
from solver.coach import wording
from solver.coach.search import Finding, search
from solver.coach.sweeps import Sweep, sweeps_of
from solver.errors import BoardError
from solver.geometry import cells_of, mask_of
from solver.gf2 import eliminate
from solver.shapes import shape_name
from solver.wording import gettext as _
from solver.wording import joined, ngettext

_LOOK_AT_EDGE = {
    # Translators: a row is horizontal.
    "top": _("Look at the top row."),
    # Translators: a row is horizontal.
    "bottom": _("Look at the bottom row."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "left": _("Look at the left column."),
    # Translators: left and right are as seen on the board, which is never mirrored.
    "right": _("Look at the right column."),
    None: _("Look at the highlighted tokens."),
}
# Translators: a row is horizontal.
_LOOK_AT_ROW = _("Look at row %(row)s.")
# Translators: a column is vertical.
_LOOK_AT_COLUMN = _("Look at column %(column)s.")
# Translators: a row is horizontal.
_LOOK_FOR_CROSS = _("Look for a whole black cross with its middle in row %(row)s.")
# Translators: a row is horizontal.
_LOOK_FOR_SHAPE = _("Look in row %(row)s for a press that would flip only black tokens.")
# Translators: columns count from the left, and rows from the top.
_WHOLE = _("One press clears the token at column %(column)s, row %(row)s, and makes nothing black.")
_ONE_GUESS = _("Start by pressing one of the highlighted tokens.")
_ONE_MORE_GUESS = _("Press one more of the highlighted tokens.")
# Translators: columns count from the left, and rows from the top.
_GUESS_NEAR = _("Try one that flips the token at column %(column)s, row %(row)s.")
_EDGE_DONE = _("The edge needs no more presses.")
# Translators: columns count from the left, and rows from the top.
_PRESS = _("Press the token at column %(column)s, row %(row)s.")


@dataclass(frozen=True)
class Hint:
    technique: str
    """That of the line which the hint follows."""
    distance: int
    """The fewest presses that still finish the board."""
    where: str
    area: tuple[int, ...]
    reason: str
    clue: int | None
    unpressed: tuple[int, ...]
    """The cells of the edge that the line leaves alone."""
    press: str
    cell: int


class _Advice(NamedTuple):
    cell: int
    where: str
    area: int
    reason: str
    clue: int
    unpressed: int = 0


def hint(start: Board, presses: Sequence[int] = ()) -> Hint:
    """The next press after `presses`. It always cuts the distance by one.

    Hints keep to one line for as long as the player does, so nothing needs to be stored.
    """
    board = start.press(*presses)
    if board.is_solved:
        raise BoardError("This board is already all white.")
    line, left = _line_followed(start, presses)
    if line.sweep is None:
        advice = _cross(board, left)
    elif left & line.sweep.edge:
        advice = _guess(board, line.sweep, left, bool((line.presses ^ left) & line.sweep.edge))
    else:
        advice = _forced(board, line.sweep, left, line.presses)
    return Hint(
        technique=line.technique,
        distance=left.bit_count(),
        where=advice.where,
        area=cells_of(advice.area),
        reason=advice.reason,
        clue=advice.clue,
        unpressed=cells_of(advice.unpressed),
        press=wording.at(_PRESS, board.geometry, advice.cell),
        cell=advice.cell,
    )


def _line_followed(start: Board, presses: Sequence[int]) -> tuple[Finding, int]:
    """The line that the player is on, and its presses that are still to make."""
    line = _line_from(start)
    made = mask_of(cell for cell in set(presses) if presses.count(cell) % 2)
    if not made & ~line.presses:
        return line, line.presses ^ made
    # Otherwise a new line starts after the last press that brought the end no nearer.
    board, since = start.press(*presses), len(presses)
    while since and _distance(before := board.press(presses[since - 1])) > _distance(board):
        board, since = before, since - 1
    line = _line_from(board)
    left = line.presses
    for cell in presses[since:]:
        board = board.press(cell)
        if left >> cell & 1:
            left ^= 1 << cell
        else:
            line = _line_from(board)
            left = line.presses
    return line, left


def _shortest(board: Board) -> int:
    presses = eliminate(board.geometry).shortest(board.black)
    if presses is None:
        raise BoardError("An unsolvable board has no hint.")
    return presses


def _distance(board: Board) -> int:
    return _shortest(board).bit_count()


def _line_from(board: Board) -> Finding:
    presses = _shortest(board)
    if found := search(board, presses.bit_count()):
        return found
    # Past the coach's budget its guesses are given to it. The chase is as sound as ever.
    sweep = min(sweeps_of(board.geometry), key=lambda sweep: (sweep.edge & presses).bit_count())
    return Finding(presses, sweep, presses.bit_count())


def _cross(board: Board, left: int) -> _Advice:
    geometry, cell = board.geometry, cells_of(left)[0]
    where = _LOOK_FOR_CROSS if shape_name(geometry) == "cross" else _LOOK_FOR_SHAPE
    row = sweeps_of(geometry)[0].lines[cell // geometry.width]
    clue = cells_of(geometry.flips[cell] & ~(1 << cell) or 1 << cell)[0]
    return _Advice(
        cell, wording.at(where, geometry, cell), row, wording.at(_WHOLE, geometry, clue), clue
    )


def _guess(board: Board, sweep: Sweep, left: int, has_begun: bool) -> _Advice:
    geometry, guesses = board.geometry, cells_of(left & sweep.edge)
    need = _guesses_needed(len(guesses), has_begun)
    # A token of the edge leaves a few presses to choose from, where one further in would name it.
    shape = geometry.flips[guesses[0]]
    near = shape & sweep.edge or shape
    clue = cells_of(near & board.black or near)[0]
    reason = joined(need, wording.at(_GUESS_NEAR, geometry, clue))
    return _Advice(guesses[0], wording.about_edge(_LOOK_AT_EDGE, sweep), sweep.edge, reason, clue)


def _guesses_needed(count: int, has_begun: bool) -> str:
    if count == 1:
        return _ONE_MORE_GUESS if has_begun else _ONE_GUESS
    if has_begun:
        return ngettext(
            "Press %(count)s more of the highlighted tokens.",
            "Press %(count)s more of the highlighted tokens.",
            count,
        )
    return ngettext(
        "Start by pressing %(count)s of the highlighted tokens.",
        "Start by pressing %(count)s of the highlighted tokens.",
        count,
    )


def _forced(board: Board, sweep: Sweep, left: int, whole_line: int) -> _Advice:
    geometry, made = board.geometry, whole_line ^ left
    cell, clue = next((cell, clue) for cell, clue in sweep.clues if left >> cell & 1)
    area = next(line for line in sweep.lines if line >> clue & 1)
    look = _LOOK_AT_ROW if sweep.side in ("top", "bottom") else _LOOK_AT_COLUMN
    where = wording.at(look, geometry, clue)
    if made & ~sweep.edge:
        setting: str = wording.WORK_FROM[sweep.side]
    elif made:
        setting = joined(_EDGE_DONE, wording.WORK_FROM[sweep.side])
    else:
        setting = wording.about_edge(wording.NO_PRESSES, sweep)
        if sweep.edge:
            where, area = wording.about_edge(_LOOK_AT_EDGE, sweep), sweep.edge
    reason = joined(setting, wording.forced(geometry, cell, clue))
    return _Advice(cell, where, area, reason, clue, sweep.edge & ~whole_line)
