"""Resetting a name, and undoing that."""

import secrets
from collections.abc import Collection

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from puzzles.core import locks
from puzzles.core.errors import Conflict
from puzzles.core.permissions import HIDE
from puzzles.models.abuse import NameReset
from puzzles.moderation import verdicts
from puzzles.players.models import Player
from puzzles.races import nicknames


@transaction.atomic
def reset(moderator: Player, player_ids: Collection[int], reason: str) -> int:
    """Give each a neutral name until they choose another. Returns how many changed."""
    verdicts.require(moderator, HIDE)
    reason = verdicts.clean_reason(reason)
    locks.lock_players(player_ids)
    players = [one for one in Player.objects.accounts().filter(pk__in=player_ids) if can_reset(one)]
    LogEntry.objects.log_actions(moderator.pk, players, CHANGE, f"Name reset: {reason}")
    for player in players:
        old = {"old_name": player.username, "old_key": player.name_key}
        _rename(player, _neutral_name())
        NameReset.objects.create(player=player, given_key=player.name_key, reason=reason, **old)
    return len(players)


def can_reset(player: Player) -> bool:
    """A pupil's name is their teacher's to change."""
    return not player.is_pupil and NameReset.awaiting_a_name(player) is None


@transaction.atomic
def undo_reset(moderator: Player, player_ids: Collection[int], reason: str = "") -> int:
    """The name comes back. Someone who has chosen another keeps that, and may take the old one."""
    verdicts.require(moderator, HIDE)
    verdicts.refuse_own_case(moderator, player_ids)
    note = verdicts.note_of("Name restored", reason)
    locks.lock_players(player_ids)
    players = list(Player.objects.filter(pk__in=player_ids, name_resets__isnull=False).distinct())
    for player in players:
        latest = player.name_resets.latest("pk")
        if latest.given_key == player.name_key:
            if Player.objects.named(latest.old_name).exists():
                raise Conflict("name_taken", f"Another account is now “{latest.old_name}”.")
            _rename(player, latest.old_name)
        latest.delete()
    LogEntry.objects.log_actions(moderator.pk, players, CHANGE, note)
    return len(players)


def _neutral_name() -> str:
    while Player.objects.named(name := f"{NameReset.PREFIX}{secrets.randbelow(10**8):08}").exists():
        pass
    return name


def _rename(player: Player, name: str) -> None:
    nicknames.replace_everywhere(player, player.username, name)
    player.username = name
    player.save(update_fields=["username"])
