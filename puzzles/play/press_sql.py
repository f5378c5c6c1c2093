"""The queries behind every press. The ORM takes longer to write them than they take to run."""

import json
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from puzzles.core.prepared import prepared
from puzzles.models import Attempt
from puzzles.players.models import Player

_ATTEMPTS = Attempt._meta.db_table


def read(player: Player, attempt_id: UUID, *, lock: bool) -> Attempt | None:
    """The player's attempt, with its puzzle."""
    find = _locked if lock else _own
    return next(iter(find(player.pk, attempt_id)), None)


def _query(player_id: int, attempt_id: UUID) -> QuerySet[Attempt]:
    return Attempt.objects.select_related("puzzle").filter(pk=attempt_id, player=player_id)


_own = prepared(_query)


@prepared
def _locked(player_id: int, attempt_id: UUID) -> QuerySet[Attempt]:
    return _query(player_id, attempt_id).select_for_update(no_key=True, of=["self"])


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
