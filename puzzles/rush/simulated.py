"""A simulated player's Rush, played through the real rules."""

from datetime import datetime, timedelta
from random import Random

from puzzles.models import Attempt
from puzzles.models.runs import Run
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.runs import progress
from puzzles.rush import starting
from puzzles.rush.run_rules import LENGTH


def play(player: Player, began: datetime, skill: float, rng: Random) -> Run:
    """`skill` is from 0 to 1. The Rush is over within three minutes of `began`."""
    run, now = starting.start(player, began), began
    while run.ended_at is None:
        attempt = Attempt.objects.get(run_board__run=run, run_board__number=run.current)
        par = attempt.puzzle.proven_par
        now += timedelta(seconds=1 + par * rng.uniform(0.7, 1.3) * (4 - 3 * skill))
        if now > began + LENGTH:
            progress.stop(run, now)
            break
        if rng.random() < (0.88 + 0.11 * skill) ** (par - 1):
            attempts.add_presses(player, attempt.pk, 0, attempt.puzzle.solution or [], now)
        else:
            attempts.give_up(player, attempt.pk, now)
        run = progress.own_run(player, run.pk, now)
    return run
