from random import Random

from puzzles.rush import simulated


def add(player, now):
    simulated.play(player, now, 0.0, Random(1))
