"""Rated boards, dealt and finished through the real rules."""

from random import Random

from puzzles.play import attempts
from puzzles.training import dealing
from tests.factories import NOON, winning_presses


def deal(player, theme=None, now=NOON, seed=0):
    return dealing.next_attempt(player, theme, now, Random(seed))


def finish(attempt, over_par=0, now=NOON):
    """None gives up."""
    if over_par is None:
        return attempts.give_up(attempt.player, attempt.pk, now)
    presses = winning_presses(attempt.puzzle, over_par)
    return attempts.add_presses(attempt.player, attempt.pk, 0, presses, now)


def train(player, *over_pars, theme=None, now=NOON):
    return [finish(deal(player, theme, now), over_par, now) for over_par in over_pars]
