"""Puzzles, players and results, made through the real rules."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random

from puzzles.boards import proving
from puzzles.daily import schedule
from puzzles.models import Daily, Puzzle
from puzzles.play import attempts
from puzzles.players.models import Player
from solver import Board, Geometry
from solver.generator import generate
from solver.symmetry import canonical_key

TODAY = date(2027, 2, 3)  # a Wednesday
PASSWORD = "correct-horse-battery"


def at(day, hour=12, minute=0):
    return datetime.combine(day, time(hour, minute), UTC)


def days_ago(count):
    return TODAY - timedelta(days=count)


NOON = at(TODAY)


def make_player(name="ada", **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def make_puzzle(board=None, *, par=5, side=6, technique=None):
    if board is None:
        used = {*Puzzle.objects.values_list("key", flat=True)}
        board = generate(
            Geometry(side, side),
            par=par,
            technique=technique,
            rng=Random(len(used)),
            accept=lambda candidate: canonical_key(candidate) not in used,
        )
    elif isinstance(board, str):
        board = Board.parse(board)
    puzzle = proving.proven_puzzle(board, Puzzle.Origin.GENERATED)
    puzzle.save()
    return puzzle


def make_daily(day=TODAY, board=None, *, published=True, **puzzle_options):
    puzzle = make_puzzle(board, **puzzle_options)
    daily = Daily.objects.create(date=day, puzzle=puzzle, key=puzzle.key)
    return schedule.todays_daily(at(day)) if published else daily


def wrong_cell(puzzle):
    geometry = puzzle.board.geometry
    return next(
        cell
        for cell in range(geometry.size)
        if geometry.has_token(cell) and cell not in puzzle.solution
    )


def winning_presses(puzzle, over_par=0):
    return [wrong_cell(puzzle)] * 2 * over_par + puzzle.solution


def play(player, daily, over_par=0, *, started=None, seconds=60):
    """Solve a daily, by default at noon on its date."""
    started = started or at(daily.date)
    attempt = attempts.start_daily(player, daily, started)
    presses = winning_presses(daily.puzzle, over_par)
    return attempts.add_presses(
        player, attempt.pk, 0, presses, started + timedelta(seconds=seconds)
    )
