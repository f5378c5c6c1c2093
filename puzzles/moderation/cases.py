"""The moderators' one queue: reports, names that would now be refused, and very fast solves."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet

from puzzles.core import bulk, locks
from puzzles.core.permissions import HIDE, STRIKE
from puzzles.core.screening import Screen
from puzzles.models import Attempt
from puzzles.models.abuse import Report
from puzzles.models.moderation import APPROVED, AWAITING_REVIEW
from puzzles.moderation import finding, verdicts
from puzzles.players.models import Player

# Of each kind. The next ones appear as these are decided.
MOST_SHOWN = 50
_SCAN_LASTS_SECONDS = 600
_IDS_AT_ONCE = 500

_OF_A_CURRENT_NAME = Q(attempt=None, name_key=F("player__name_key"))
_OPEN_NAME = _OF_A_CURRENT_NAME & Q(is_dismissed=False, player__is_hidden=False)
_OPEN_RESULT = Q(is_dismissed=False, attempt__ranked=True)


@dataclass
class Case:
    player: Player
    # None if it is about the player's name.
    attempt: Attempt | None = None
    # Why the site itself lists it, if it does.
    flag: str = ""
    # One for each open report.
    reasons: list[str] = field(default_factory=list)


def waiting_for(moderator: Player) -> list[Case]:
    """Those that this moderator may decide, the most reported first."""
    found = _names() if moderator.has_perm(HIDE) else []
    found += _results() if moderator.has_perm(STRIKE) else []
    return sorted(found, key=lambda case: -len(case.reasons))


def count_reports_for(moderator: Player) -> int:
    """Open ones that this moderator may decide. Unlike the queue, it reads no names."""
    kinds = {HIDE: _OPEN_NAME, STRIKE: _OPEN_RESULT}
    return sum(
        Report.objects.filter(is_open).count()
        for permission, is_open in kinds.items()
        if moderator.has_perm(permission)
    )


def is_name_open(player: Player) -> bool:
    return player.reports.filter(_OPEN_NAME).exists() or bool(_flagged([player.pk]))


def is_name_dismissed(player: Player) -> bool:
    return player.reports.filter(_OF_A_CURRENT_NAME, is_dismissed=True).exists()


def is_result_reported(attempt: Attempt) -> bool:
    return attempt.reports.filter(_OPEN_RESULT).exists()


def is_result_dismissed(attempt: Attempt) -> bool:
    return attempt.approved or attempt.reports.filter(is_dismissed=True).exists()


@transaction.atomic
def dismiss_names(
    moderator: Player, player_ids: Collection[int], reason: str, now: datetime
) -> int:
    """Let the names stand, until someone else reports one. Returns how many were open."""
    _begin(moderator, HIDE, player_ids)
    reports = Report.objects.filter(_OPEN_NAME, player__in=player_ids)
    flagged = _flagged(player_ids)
    players = {*flagged, *Player.objects.filter(pk__in=reports.values("player"))}
    reports.update(is_dismissed=True)
    Report.objects.bulk_create(
        Report(player=player, name_key=player.name_key, made_at=now, is_dismissed=True)
        for player in flagged
    )
    return _log(moderator, players, "Dismissed", reason)


@transaction.atomic
def reopen_names(moderator: Player, player_ids: Collection[int], reason: str = "") -> int:
    _begin(moderator, HIDE, player_ids)
    reports = Report.objects.filter(_OF_A_CURRENT_NAME, player__in=player_ids, is_dismissed=True)
    players = list(Player.objects.filter(pk__in=reports.values("player")))
    reports.filter(reporter=None).delete()
    reports.update(is_dismissed=False)
    return _log(moderator, players, "Reopened", reason)


@transaction.atomic
def dismiss_results(moderator: Player, attempt_ids: Collection[UUID], reason: str = "") -> int:
    """Let the results stand. A fast one counts as approved."""
    chosen = Attempt.objects.filter(pk__in=attempt_ids)
    _begin(moderator, STRIKE, set(chosen.values_list("player", flat=True)))
    reports = Report.objects.filter(_OPEN_RESULT, attempt__in=attempt_ids)
    results = list(chosen.filter(AWAITING_REVIEW | Q(pk__in=reports.values("attempt"))))
    reports.update(is_dismissed=True)
    chosen.filter(AWAITING_REVIEW).update(approved=True)
    return _log(moderator, results, "Dismissed", reason)


@transaction.atomic
def reopen_results(moderator: Player, attempt_ids: Collection[UUID], reason: str = "") -> int:
    """Undoes a dismissal or an approval."""
    chosen = Attempt.objects.filter(pk__in=attempt_ids)
    _begin(moderator, STRIKE, set(chosen.values_list("player", flat=True)))
    reports = Report.objects.filter(is_dismissed=True, attempt__in=attempt_ids)
    results = list(chosen.filter(APPROVED | Q(pk__in=reports.values("attempt"))))
    reports.update(is_dismissed=False)
    chosen.update(approved=False)
    return _log(moderator, results, "Reopened", reason)


def _begin(moderator: Player, permission: str, player_ids: Collection[int]) -> None:
    verdicts.require(moderator, permission)
    verdicts.refuse_own_case(moderator, player_ids)
    locks.lock_players(player_ids)


def _log(moderator: Player, subjects: Collection[Player | Attempt], verb: str, reason: str) -> int:
    LogEntry.objects.log_actions(moderator.pk, subjects, CHANGE, verdicts.note_of(verb, reason))
    return len(subjects)


def _names() -> list[Case]:
    reasons = _reasons_by("player", Report.objects.filter(_OPEN_NAME))
    flags = _flagged(list(reasons))
    for batch in bulk.batches(_suspects(), _IDS_AT_ONCE):
        if len(flags) < MOST_SHOWN:
            flags |= dict(list(_flagged(batch).items())[:MOST_SHOWN])
    players = dict.fromkeys([*Player.objects.filter(pk__in=reasons).order_by("pk"), *flags])
    return [Case(one, None, flags.get(one, ""), reasons[one.pk]) for one in players]


def _results() -> list[Case]:
    reasons = _reasons_by("attempt", Report.objects.filter(_OPEN_RESULT))
    latest, _ = finding.solves(day=None, player_id=None, only=AWAITING_REVIEW)
    ids = [*reasons, *latest.values_list("pk", flat=True)[:MOST_SHOWN]]
    results = Attempt.objects.filter(pk__in=ids).order_by("-ended_at", "pk")
    fast = set(results.filter(AWAITING_REVIEW).values_list("pk", flat=True))
    return [
        Case(one.player, one, "Implausibly fast" if one.pk in fast else "", reasons[one.pk])
        for one in results.select_related("player", "daily", "puzzle")
    ]


def _reasons_by(subject: str, reports: QuerySet[Report]) -> defaultdict[object, list[str]]:
    counted = reports.values(subject).annotate(count=Count("pk"), first=Min("pk"))
    foremost = [row[subject] for row in counted.order_by("-count", "first")[:MOST_SHOWN]]
    shown = reports.filter(**{f"{subject}__in": foremost}).order_by("pk")
    reasons = defaultdict(list)
    for pk, reason in shown.values_list(subject, "reason"):
        reasons[pk].append(reason)
    return reasons


def _flagged(player_ids: Collection[object]) -> dict[Player, str]:
    """Those among them whose names would be refused today, and have not been let stand."""
    let_stand = Report.objects.filter(
        reporter=None, player=OuterRef("pk"), name_key=OuterRef("name_key")
    )
    players = Player.objects.filter(~Exists(let_stand), pk__in=player_ids, is_hidden=False)
    screen = Screen.current()
    return {
        one: flag
        for one in players.order_by("pk")
        if (flag := _flag(screen, one.username, one.is_staff))
    }


def _flag(screen: Screen, name: str, is_staff: bool) -> str:
    if screen.blocks(name):
        return "Has a blocked word"
    return "Reserved name" if screen.reserves(name) and not is_staff else ""


def _suspects() -> list[int]:
    """Reading every name is slow on a large site, so for a while only new accounts are read."""
    screen = Screen.current()
    key = f"suspect-names:{sha256(repr(screen).encode()).hexdigest()}"
    accounts = Player.objects.accounts().filter(is_pupil=False).order_by("pk")
    last_read, suspects = cache.get(key, (0, []))
    unread = accounts.filter(pk__gt=last_read).values_list("pk", "username", "is_staff")
    for pk, name, is_staff in unread.iterator():
        last_read = pk
        if _flag(screen, name, is_staff):
            suspects.append(pk)
    cache.add(key, (last_read, suspects), _SCAN_LASTS_SECONDS)
    return list(suspects)
