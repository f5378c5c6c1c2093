"""The order in which results change, so that totals stay right and nothing deadlocks.

A transaction takes the site's lock (shared), then its players, leagues and races, each by id, and
last the counts, in one sorted pass. Voiding changes the calendar that every recount reads, and
rebuilding touches everybody, so they take the site's lock alone. SQLite has one writer at a time,
and needs none of this.
"""

from collections.abc import Collection

from django.db import connection

from puzzles.core import rows
from puzzles.core.errors import Vanished
from puzzles.players.models import Player

_STANDINGS_LOCK = 0x7F11B


def lock_player(player: Player, *, along_with: Collection[int] = ()) -> None:
    """Lock the player that a request acts for, and refuse if they have gone since it began."""
    lock_players([player.pk, *along_with])
    if has_vanished(player.pk):
        raise Vanished


def has_vanished(player_id: int) -> bool:
    stored = rows.find(Player, id=player_id)
    return stored is None or stored.is_deleted


def lock_players(player_ids: Collection[int]) -> None:
    """Hold these players' results until the transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Both locks share one round trip, since every finishing press takes them.
            cursor.execute(
                "SELECT pg_advisory_xact_lock_shared(%s); "
                f"SELECT 1 FROM {Player._meta.db_table} WHERE id = ANY(%s) "
                "ORDER BY id FOR NO KEY UPDATE",
                [_STANDINGS_LOCK, list(player_ids)],
            )


def lock_everyone() -> None:
    """Wait for the changes under way, and hold off new ones until the transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_STANDINGS_LOCK])
