"""Giving a player their next rated board."""

from datetime import datetime
from random import Random

from django.db import transaction
from django.db.models import QuerySet

from puzzles.core import locks
from puzzles.models import Attempt
from puzzles.models.training import Encounter
from puzzles.play import attempts, practice
from puzzles.players.models import Player
from puzzles.training import pool, ratings


def unfinished(player: Player | None) -> Attempt | None:
    if player is None:
        return None
    encounter = player.encounters.filter(is_open=True).select_related("attempt__puzzle").first()
    return encounter.attempt if encounter else None


def next_attempt(player: Player, theme: str | None, now: datetime, rng: Random) -> Attempt:
    """The unfinished attempt, or a new one. So a second tab or a resend gets the same board."""
    while True:
        if attempt := unfinished(player):
            if attempt.puzzle.key not in practice.reserved_keys(now):
                return attempt
            # Its board has been scheduled as a daily since it was dealt.
            with transaction.atomic():
                locks.lock_player(player)
                set_aside(player.encounters.filter(attempt=attempt, is_open=True))
        target = ratings.target_of(ratings.rating_of(player, now))
        board = pool.board_for(player, target, theme, now, rng)
        with transaction.atomic():
            locks.lock_player(player)
            # Unless another request of the player's got in first.
            if not (unfinished(player) or player.encounters.filter(board=board).exists()):
                attempt = attempts.start_locked(player, board.puzzle, Attempt.Kind.RATED, now)
                Encounter.objects.create(player=player, board=board, attempt=attempt)
                return attempt


def set_aside(encounters: QuerySet[Encounter]) -> None:
    """Their attempts become practice, and their boards still count as met. Lock the player."""
    Attempt.objects.filter(encounter__in=encounters).update(kind=Attempt.Kind.PRACTICE)
    encounters.update(
        is_open=False, outcome=None, rating_before=None, rating_after=None, rated_at=None
    )
