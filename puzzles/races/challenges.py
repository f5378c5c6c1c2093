"""One-board challenges, from the lab or a finished game. Asking twice gives the same one."""

from datetime import datetime

from django.db import transaction

from puzzles.core.errors import Conflict
from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.players.models import Player
from puzzles.races import choosing, hosting, joining, nicknames, recording
from solver import Board


def on_board(host: Player, board: Board, now: datetime) -> Race:
    choice = choosing.by_hand(host, [board], now)
    return hosting.create(host, choice, now, key=f"board {board} {board.wrap} {board.shapes}")


def can_be_made_from(attempt: Attempt) -> bool:
    return attempt.policy.challenges and attempt.has_ended


def score_to_beat(attempt: Attempt) -> int | None:
    """A solve with help sets no mark for people who will be offered none."""
    return attempt.score if attempt.is_solved and not attempt.assisted else None


def to_beat(attempt: Attempt, now: datetime) -> Race:
    """A challenge on the attempt's board, with its solve already in the table."""
    if not can_be_made_from(attempt):
        raise Conflict("no_challenge", "A challenge can be made from a finished practice board.")
    host = attempt.player
    choice = choosing.by_hand(host, [attempt.puzzle.board], now)
    with transaction.atomic():
        race = hosting.create(host, choice, now, key=f"attempt {attempt.pk}")
        if race.score_to_beat is None and (score := score_to_beat(attempt)):
            race.score_to_beat = score
            race.save(update_fields=["score_to_beat"])
            racer = joining.new_seat(host.pk, race, nicknames.choose(host, race, ""), now)
            racer.is_ranked = False
            recording.add_result(racer, race, attempt, now)
            racer.save()
    return race
