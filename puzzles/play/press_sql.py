"""The queries behind every press. The ORM takes longer to write them than they take to run."""

import json
from uuid import UUID

from django.db import connection

from puzzles.models import Attempt, Puzzle
from puzzles.players.models import Player

_ATTEMPTS = Attempt._meta.db_table
_PUZZLES = Puzzle._meta.db_table


def read(player: Player, attempt_id: UUID, *, lock: bool) -> Attempt | None:
    """The player's attempt, with its puzzle."""
    sql = f"SELECT * FROM {_ATTEMPTS} WHERE id = %s AND player_id = %s"
    if lock and connection.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE"
    attempt: Attempt | None = next(
        iter(Attempt.objects.raw(sql, [attempt_id.hex, player.pk])), None
    )
    if attempt:
        sql = f"SELECT * FROM {_PUZZLES} WHERE id = %s"
        (attempt.puzzle,) = Puzzle.objects.raw(sql, [attempt.puzzle_id])
    return attempt


def save_if(attempt: Attempt, presses_were: list[int]) -> bool:
    """Save the presses and score, unless the attempt has moved on or ended since it was read."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {_ATTEMPTS} SET presses = %s, score = %s "
            "WHERE id = %s AND state = %s AND presses = %s",
            [
                *(json.dumps(attempt.presses), attempt.score),
                *(attempt.pk.hex, Attempt.State.PLAYING.value, json.dumps(presses_were)),
            ],
        )
        return bool(cursor.rowcount)
