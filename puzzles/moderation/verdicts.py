"""Hiding players and striking results. People decide, and never in their own favour."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet

from puzzles.core import locks
from puzzles.core.errors import Invalid, Withheld
from puzzles.core.permissions import HIDE, STRIKE
from puzzles.models import Attempt
from puzzles.models.abuse import MAX_REASON_LENGTH
from puzzles.models.moderation import (
    AWAITING_REVIEW,
    SOLVED_FIRST,
    STRUCK,
)
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.standings import ranking


def require(moderator: Player, permission: str) -> None:
    if not moderator.has_perm(permission):
        raise Withheld("permission_denied", "Only a moderator may do that.")


def refuse_own_case(moderator: Player, player_ids: Collection[int]) -> None:
    if moderator.pk in player_ids:
        raise Withheld("own_case", "You cannot decide your own case. Ask another moderator.")


def name_contains(text: str) -> Q:
    return Q(name_key__contains=names.name_key(text))


def hide(moderator: Player, player_ids: Collection[int], reason: str) -> int:
    """Take accounts off every table. Returns how many were not hidden already."""
    require(moderator, HIDE)
    reason = clean_reason(reason)
    return _set_hidden(moderator, player_ids, reason, f"Hidden: {reason}")


def unhide(moderator: Player, player_ids: Collection[int], reason: str = "") -> int:
    require(moderator, HIDE)
    if Player.objects.filter(pk=moderator.pk, is_hidden=True).filter(pk__in=player_ids).exists():
        raise Withheld("own_case", "You cannot unhide yourself. Ask another moderator.")
    return _set_hidden(moderator, player_ids, "", note_of("Unhidden", reason))


def strike(moderator: Player, attempt_ids: Collection[UUID], reason: str, now: datetime) -> int:
    """Take the rank and points from solved first attempts. Returns how many changed.

    The streak stays: hints would have kept it too, so cheating won nothing there.
    """
    require(moderator, STRIKE)
    reason = clean_reason(reason)
    return _set_struck(moderator, attempt_ids, now, reason, f"Struck: {reason}")


def restore(moderator: Player, attempt_ids: Collection[UUID], reason: str = "") -> int:
    require(moderator, STRIKE)
    if moderator.attempts.filter(STRUCK, pk__in=attempt_ids).exists():
        raise Withheld("own_case", "You cannot restore your own result. Ask another moderator.")
    return _set_struck(moderator, attempt_ids, None, "", note_of("Restored", reason))


@transaction.atomic
def approve(moderator: Player, attempt_ids: Collection[UUID], reason: str = "") -> int:
    """Take fast solves off the list for review. They can still be struck."""
    require(moderator, STRIKE)
    note = note_of("Approved", reason)
    chosen = Attempt.objects.filter(AWAITING_REVIEW, pk__in=attempt_ids)
    if chosen.filter(player=moderator).exists():
        raise Withheld("own_case", "You cannot approve your own result. Ask another moderator.")
    locks.lock_players(set(chosen.values_list("player", flat=True)))
    results = list(chosen.select_related("player", "daily"))
    Attempt.objects.filter(pk__in=[result.pk for result in results]).update(approved=True)
    LogEntry.objects.log_actions(moderator.pk, results, CHANGE, note)
    return len(results)


def strikable() -> QuerySet[Attempt]:
    """A guest's results are in no table, and may change hands at any moment."""
    return Attempt.objects.filter(SOLVED_FIRST, player__is_guest=False)


@transaction.atomic
def _set_hidden(moderator: Player, player_ids: Collection[int], reason: str, note: str) -> int:
    locks.lock_players(player_ids)
    players = list(Player.objects.accounts().filter(pk__in=player_ids, is_hidden=not reason))
    changed = Player.objects.filter(pk__in=[player.pk for player in players])
    changed.update(is_hidden=bool(reason), hidden_reason=reason)
    ranking.refresh(Attempt.objects.filter(player__in=players))
    LogEntry.objects.log_actions(moderator.pk, players, CHANGE, note)
    return len(players)


@transaction.atomic
def _set_struck(
    moderator: Player,
    attempt_ids: Collection[UUID],
    struck_at: datetime | None,
    reason: str,
    note: str,
) -> int:
    chosen = strikable().filter(pk__in=attempt_ids)
    locks.lock_players(set(chosen.values_list("player", flat=True)))
    results = list(chosen.filter(struck_at__isnull=bool(reason)).select_related("player", "daily"))
    changed = Attempt.objects.filter(pk__in=[result.pk for result in results])
    changed.update(struck_at=struck_at, strike_reason=reason)
    ranking.refresh(changed)
    LogEntry.objects.log_actions(moderator.pk, results, CHANGE, note)
    return len(results)


def clean_reason(reason: str) -> str:
    reason = " ".join(reason.split())
    if not reason:
        raise Invalid("no_reason", "Give a reason. The player will see it.")
    if len(reason) > MAX_REASON_LENGTH:
        raise Invalid("long_reason", f"A reason can have at most {MAX_REASON_LENGTH} characters.")
    return reason


def note_of(verb: str, reason: str) -> str:
    return f"{verb}: {clean_reason(reason)}" if reason.strip() else verb
