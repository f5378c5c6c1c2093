"""The order in which results change, so that totals stay right and nothing deadlocks.

A transaction takes the site's lock (shared), then its players, leagues and races, each by id, and
last the counts, in one sorted pass. Voiding changes the calendar that every recount reads, and
rebuilding touches everybody, so they take the site's lock alone. SQLite has one writer at a time,
and needs none of this.
"""

from collections.abc import Collection

from django.db import connection

from puzzles.players.models import Player

_STANDINGS_LOCK = 0x7F11B


def lock_players(player_ids: Collection[int]) -> None:
    """Hold these players' results until the transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Every press comes this way, so both locks share one round trip.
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
