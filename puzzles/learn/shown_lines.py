"""What a drill shows to someone who gives up: its solution, found by the lesson's own idea."""

from django.utils.translation import gettext

from puzzles.learn import clues
from puzzles.learn.drill_orders import DrillSet
from solver import Board
from solver.coach import Step, explain
from solver.geometry import cells_of
from solver.sure_method import sure_step


def line_for(drill_set: DrillSet, board: Board, par: int) -> list[Step]:
    if drill_set.by_sight:
        return _by_sight(board)
    if not drill_set.needs_par:
        return _by_sure_method(board)
    explanation = explain(board, par)
    return list(explanation.steps) if explanation else []


def _by_sight(board: Board) -> list[Step]:
    """Corners and then tips. `drill_boards` deals only boards that this solves at par."""
    geometry, steps = board.geometry, []
    for corner in clues.corners(geometry):
        if board.black >> corner & 1:
            # Translators: "Ringed" tokens have a ring drawn round them. "On gold" is on a gold
            # square.
            reason = gettext(
                "The ringed corner is black. Of its three presses, the one on gold flipped the "
                "fewest white tokens at the start."
            )
            area = cells_of(geometry.flips[corner])
            steps.append(Step("press", reason, clues.best_fit(board, corner), area, corner))
    board = board.press(*(step.cell for step in steps if step.cell is not None))
    while not board.is_solved:
        tip = cells_of(board.black)[0]
        # Translators: "Above" and "below" are up and down the screen. A tip is the end of an arm of
        # a cross.
        reason = gettext("No black token is above the ringed one, so it is a tip. Press below it.")
        steps.append(Step("press", reason, tip + board.width, clue=tip))
        board = board.press(tip + board.width)
    return steps


def _by_sure_method(board: Board) -> list[Step]:
    steps = []
    while not board.is_solved:
        stage = sure_step(board)
        steps += [Step("press", stage.reason, cell, stage.area) for cell in stage.cells]
        board = board.press(*stage.cells)
    return steps
