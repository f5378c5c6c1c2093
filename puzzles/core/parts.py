"""Each feature's part in what happens to a player. A feature lists its `PART` in `part.py`."""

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
class Part:
    """The functions that write run in one transaction, with the players locked."""

    # The tables that point at a player, and that this part answers for.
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
    download: Callable[[Player], dict[str, Any]] | None = None


@cache
def registered() -> list[Part]:
    """Highest feature first. So the standings come last, as `locks` asks of their counts."""
    return [module.PART for module in features.load("part")]
