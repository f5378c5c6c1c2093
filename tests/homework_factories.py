"""Assignments and pupils' tries at them, made through the real rules."""

from puzzles.homework import assignments, contents
from puzzles.leagues import memberships
from puzzles.play import attempts
from tests.factories import NOON, winning_presses, wrong_cell


def set_work(league, held=2, title="For Friday", now=NOON, **details):
    """`held` is the contents, or how many new boards."""
    if isinstance(held, int):
        held = contents.fresh(held, "medium", now)
    teacher = memberships.owners_of(league)[0].player
    return assignments.create(teacher, league.pk, assignments.Details(title, **details), held, now)


def solve(player, assignment, number, over_par=0, now=NOON):
    attempt = assignments.start(player, assignment, number, now)
    return attempts.add_presses(
        player, attempt.pk, 0, winning_presses(attempt.puzzle, over_par), now
    )


def slip(player, assignment, number, now=NOON):
    """One wrong press, with the try left in play."""
    attempt = assignments.start(player, assignment, number, now)
    return attempts.add_presses(player, attempt.pk, 0, [wrong_cell(attempt.puzzle)], now)


def give_up(player, assignment, number, now=NOON):
    return attempts.give_up(player, slip(player, assignment, number, now).pk, now)
