"""The way that always finishes, though seldom at par: chase, fix what is left, and chase again.

Pressing the top row and chasing changes only the last row, and in the same way on every board of a
size. So a short table says which top presses cancel whatever the first chase leaves.
"""

from dataclasses import dataclass
from typing import TypedDict

from solver.board import Board
from solver.coach import wording
from solver.coach.sweeps import sweeps_of
from solver.errors import BoardError
from solver.geometry import Geometry, cells_of, per_geometry
from solver.wording import gettext as _
from solver.wording import joined

_ALWAYS = _("Chase down from the top, one black token at a time. On this board, that always works.")
# Translators: a row is horizontal.
_PLAIN = _(
    "Chase down: press below each black token, row by row. If the last row is not "
    "white, find its black tokens in this list, press the top row as it says, and "
    "chase down again."
)
_TWISTED = _(
    "Chase down from the top. If some tokens are left black, find them in this "
    "list, make the presses that it gives, and chase down again."
)
# Translators: columns is a list of numbers, counted from the left.
_RULE = _("If column %(column)s of the last row is black, press these in the top row: %(columns)s.")
# Translators: cells is a list such as (1, 2), (3, 1). Keep column before row.
_TWISTED_RULE = _(
    "If column %(column)s, row %(row)s is left black, press these (column, row): %(cells)s."
)
# Translators: the presses are in the next row down, under the black tokens.
_CHASE = _("Chase down: press the token below each black one in row %(row)s.")
_TWISTED_CHASE = _("Chase down from the top.")
# Translators: columns is a list of numbers, counted from the left.
_FIX = _(
    "Only the last row is left. To fix it, press these columns of the top row: "
    "%(columns)s. Then chase down again."
)
# Translators: cells is a list such as (1, 2), (3, 1). Keep column before row.
_TWISTED_FIX = _(
    "The chase is over, and some tokens are left. To fix them, press these (column, "
    "row): %(cells)s. Then chase down again."
)


class RuleJson(TypedDict):
    token: int
    presses: list[int]
    sentence: str


class SureMethodJson(TypedDict):
    summary: str
    edge: list[int]
    last: list[int]
    rules: list[RuleJson]


class SureStepJson(TypedDict):
    stage: str
    reason: str
    cells: list[int]
    area: list[int]


@dataclass(frozen=True)
class Rule:
    """If the chase leaves this token black, make these presses. One called for twice is skipped."""

    token: int
    presses: tuple[int, ...]
    sentence: str


@dataclass(frozen=True)
class SureMethod:
    summary: str
    edge: tuple[int, ...]
    """The top row or, on a board with a twist, the cells that a chase down never presses."""
    last: tuple[int, ...]
    """The tokens that a chase can leave black. Those without a rule come right by themselves."""
    rules: tuple[Rule, ...]

    def as_json(self) -> SureMethodJson:
        return {
            "summary": self.summary,
            "edge": list(self.edge),
            "last": list(self.last),
            "rules": [
                {"token": rule.token, "presses": list(rule.presses), "sentence": rule.sentence}
                for rule in self.rules
            ],
        }


@dataclass(frozen=True)
class SureStep:
    stage: str
    """Either chase or fix."""
    reason: str
    cells: tuple[int, ...]
    """All of these are to be pressed before asking again."""
    area: tuple[int, ...]
    """The black tokens that call for them."""

    def as_json(self) -> SureStepJson:
        return {
            "stage": self.stage,
            "reason": self.reason,
            "cells": list(self.cells),
            "area": list(self.area),
        }


@per_geometry
def sure_method(geometry: Geometry) -> SureMethod:
    sweep, is_plain = sweeps_of(geometry)[0], _is_plain(geometry)
    # For some tokens, edge presses that change that token and none of the others with a rule.
    fixes: dict[int, tuple[int, int]] = {}
    for presses, change in sweep.effects:
        presses &= sweep.edge
        for token, (other_presses, other_change) in fixes.items():
            if change >> token & 1:
                presses, change = presses ^ other_presses, change ^ other_change
        if change:
            token = cells_of(change)[0]
            for other, (other_presses, other_change) in fixes.items():
                if other_change >> token & 1:
                    fixes[other] = (other_presses ^ presses, other_change ^ change)
            fixes[token] = (presses, change)
    sentence = _RULE if is_plain else _TWISTED_RULE
    rules = tuple(
        Rule(token, cells_of(presses), _naming(sentence, geometry, token, presses))
        for token, (presses, _change) in sorted(fixes.items())
    )
    clues = {clue for _cell, clue in sweep.clues}
    last = tuple(token for token in cells_of(geometry.tokens) if token not in clues)
    summary = (_PLAIN if is_plain else _TWISTED) if rules else _ALWAYS
    return SureMethod(summary, cells_of(sweep.edge), last, rules)


def sure_step(board: Board) -> SureStep:
    """What the sure method does next from this position."""
    geometry = board.geometry
    if board.is_solved:
        raise BoardError("This board is already all white.")
    sweep, is_plain = sweeps_of(geometry)[0], _is_plain(geometry)
    forced, left = sweep.chase(board.black)
    fix = 0
    for rule in sure_method(geometry).rules:
        if left >> rule.token & 1:
            fix ^= sum(1 << cell for cell in rule.presses)
    if sweep.chase(board.press(*cells_of(fix)).black)[1]:
        raise BoardError("An unsolvable board cannot be finished.")
    if not forced:
        reason = _naming(_FIX if is_plain else _TWISTED_FIX, geometry, 0, fix)
        return SureStep("fix", reason, cells_of(fix), cells_of(left))
    cell, clue = next((cell, clue) for cell, clue in sweep.clues if forced >> cell & 1)
    if not is_plain:
        reason = joined(_TWISTED_CHASE, wording.forced(geometry, cell, clue))
        return SureStep("chase", reason, (cell,), (clue,))
    row = board.black & sweep.lines[clue // geometry.width]
    reason = wording.at(_CHASE, geometry, clue)
    return SureStep("chase", reason, cells_of(row << geometry.width), cells_of(row))


def _is_plain(geometry: Geometry) -> bool:
    return geometry.height > 1 and geometry == Geometry(geometry.width, geometry.height)


def _naming(sentence: str, geometry: Geometry, token: int, presses: int) -> str:
    column, row = geometry.position(token)
    positions = [geometry.position(cell) for cell in cells_of(presses)]
    return sentence % {
        "row": row,
        "column": column,
        "columns": ", ".join(str(x) for x, _y in positions),
        "cells": ", ".join(f"({x}, {y})" for x, y in positions),
    }
