from datetime import timedelta

from puzzles.divisions import seating, settling


def add(player, now):
    settling.replay_from(now.date() - timedelta(weeks=1), now)
    seating.choose(player, now, takes_part=True)
