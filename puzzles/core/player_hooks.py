"""What each feature does with a player's rows on a guest merge, a deletion or a download.

A feature declares its `PLAYER_DATA` in its own `player_data.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Model

from puzzles import features
from puzzles.models import Attempt
from puzzles.players.models import Player


@dataclass(frozen=True)
class MergeEffects:
    """What bringing a guest's play into an account would do, in whole sentences for the player."""

    adds: Sequence[str] = ()
    costs: Sequence[str] = ()


@dataclass(frozen=True)
class PlayerData:
    """The functions that write run in one transaction, with the players locked."""

    # The tables that point at a player, and that this feature answers for.
    models: tuple[type[Model], ...] = ()
    attempt_ended: Callable[[Attempt, datetime], None] | None = None
    # Takes the guest, then the account. Rows left with the guest are deleted afterwards.
    # It must change only the database, since a preview runs it and rolls it back.
    merge_guest: Callable[[Player, Player, datetime], None] | None = None
    # Takes the same, and changes nothing. The player reads it before agreeing to the merge.
    describe_merge: Callable[[Player, Player, datetime], MergeEffects] | None = None
    # For whatever must happen before the player's rows are deleted with them.
    before_deletion: Callable[[Player, datetime], None] | None = None
    # Keys for the data download. Name fields one by one, so that no secret slips in with a row.
    # A list that grows with play should be an iterator, over `bulk.in_batches`.
    download: Callable[[Player], dict[str, Any]] | None = None


@cache
def registered() -> list[PlayerData]:
    """Highest feature first, so the standings' shared counts are locked last (see `locks`)."""
    return [module.PLAYER_DATA for module in features.load("player_data")]
