from random import Random

from puzzles.play import attempts
from puzzles.training import dealing


def add(player, now):
    finished = dealing.next_attempt(player, None, now, Random(1))
    attempts.add_presses(player, finished.pk, 0, finished.puzzle.solution, now)
    dealing.next_attempt(player, None, now, Random(2))
