from datetime import datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from puzzles.core import bulk
from puzzles.core.player_hooks import PlayerData
from puzzles.models import Attempt
from puzzles.models.abuse import NameReset, Report
from puzzles.moderation import superusers
from puzzles.players.models import Player

_ENTRIES_AT_ONCE = 500


def _before_deletion(player: Player, now: datetime) -> None:
    superusers.require_one_besides([player.pk])
    _remove_name_from_log(player)


def _remove_name_from_log(player: Player) -> None:
    """The log keeps what a moderator did, but no longer says to whom."""
    kind_of = ContentType.objects.get_for_model
    about_them = LogEntry.objects.filter(content_type=kind_of(Player), object_id=player.pk)
    about_them.update(object_repr="A deleted account")
    about_results = LogEntry.objects.filter(content_type=kind_of(Attempt))
    logged_ids = list(about_results.values_list("object_id", flat=True))
    for batch in bulk.batches(logged_ids, _ENTRIES_AT_ONCE):
        theirs = [
            str(pk) for pk in player.attempts.filter(pk__in=batch).values_list("pk", flat=True)
        ]
        about_results.filter(object_id__in=theirs).update(object_repr="A deleted account’s result")


def _download(player: Player) -> dict[str, Any]:
    """No report names its subject, who may be anonymous, or shows its reporter to them."""
    made = player.reports_made.order_by("pk").values_list("made_at", "attempt", "reason")
    return {
        "reports_made": [
            {"at": made_at, "about": "result" if attempt else "name", "reason": reason}
            for made_at, attempt, reason in made
        ],
        "name_resets": list(player.name_resets.order_by("pk").values("old_name", "reason")),
    }


PLAYER_DATA = PlayerData((Report, NameReset), before_deletion=_before_deletion, download=_download)
