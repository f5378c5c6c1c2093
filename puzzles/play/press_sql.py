"""The queries behind every press. The ORM takes longer to write them than they take to run."""

import json
from uuid import UUID

from django.db import connection

from puzzles.core import rows
from puzzles.models import Attempt
from puzzles.players.models import Player

_ATTEMPTS = Attempt._meta.db_table


def read(player: Player, attempt_id: UUID, *, lock: bool) -> Attempt | None:
    """The player's attempt, without its puzzle."""
    if lock and connection.features.has_select_for_update:
        sql = f"SELECT * FROM {_ATTEMPTS} WHERE id = %s AND player_id = %s FOR NO KEY UPDATE"
        return next(iter(Attempt.objects.raw(sql, [attempt_id.hex, player.pk])), None)
    return rows.find(Attempt, id=attempt_id, player=player.pk)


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
