from datetime import timedelta
from random import Random

from puzzles.boards import proving
from puzzles.models import Puzzle
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.races import choosing, hosting, joining
from puzzles.runs import progress
from solver import Geometry
from solver.generator import generate
from tests.factories import NOON, winning_presses

# When a race that was started at noon begins.
GO = NOON + hosting.COUNTDOWN


def after(seconds):
    return GO + timedelta(seconds=seconds)


def make_race(host, boards=2, seconds=120, now=NOON, hand_picked=False, **options):
    """On seeded 5×5 boards of par 4. With `seconds=None`, a challenge."""
    made = [generate(Geometry(5, 5), par=4, rng=Random(seed)) for seed in range(boards)]
    puzzles = [proving.proven_puzzle(board, Puzzle.Origin.PRACTICE) for board in made]
    choice = choosing.Choice(puzzles, "" if hand_picked else "easy", hand_picked)
    return hosting.create(host, choice, now, seconds=seconds, **options)


def seat_guests(race, *nicknames, now=NOON):
    guests = [Player.objects.create_guest() for _ in nicknames]
    for guest, nickname in zip(guests, nicknames, strict=True):
        joining.join(guest, race, nickname, now)
    return guests


def current_attempt(player, race, now):
    run = progress.own_run(player, joining.seat_of(player, race).run_id, now)
    return run.boards.get(number=run.current).attempt


def play_boards(player, race, now, *overs):
    """End a board for each of `overs`: solved by that many moves over par, or given up for None."""
    for over_par in overs:
        attempt = current_attempt(player, race, now)
        if over_par is None:
            attempts.give_up(player, attempt.pk, now)
        else:
            presses = winning_presses(attempt.puzzle, over_par)
            attempts.add_presses(player, attempt.pk, 0, presses, now)
    race.refresh_from_db()
