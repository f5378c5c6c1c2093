"""A player's side: reporting a name or a result.

No answer says whether a report was a repeat, since that could tie an anonymous row to a name.
"""

from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from puzzles.core import locks
from puzzles.core.errors import Invalid, Missing
from puzzles.leaderboards import profiles
from puzzles.models import Attempt
from puzzles.models.abuse import Report
from puzzles.players.models import Player


def report_name(reporter: Player, player_id: int, reason: str, now: datetime) -> None:
    """Once for each name that the player takes."""
    player = _other_player(reporter, player_id)
    if player.is_pupil:
        raise Invalid("pupil_name", gettext("A teacher chose this name. Please tell the teacher."))
    _file(reporter, player.pk, reason, now, attempt=None, name_key=player.name_key)


def report_result(reporter: Player, player_id: int, day: date, reason: str, now: datetime) -> None:
    player = _other_player(reporter, player_id)
    _report_first(reporter, _ranked_on(day).filter(player=player), reason, now)


def report_anonymous_result(
    reporter: Player, day: date, score: int, elapsed_ms: int, reason: str, now: datetime
) -> None:
    """Found by the figures on its row, which is all that the reporter may know of it."""
    alike = _ranked_on(day).filter(player__stays_anonymous=True, score=score, elapsed_ms=elapsed_ms)
    _report_first(reporter, alike.exclude(player=reporter), reason, now)


def _other_player(reporter: Player, player_id: int) -> Player:
    if player_id == reporter.pk:
        raise Invalid("own_case", gettext("You cannot report yourself."))
    return profiles.public_player(player_id, reporter)


def _ranked_on(day: date) -> QuerySet[Attempt]:
    return Attempt.objects.filter(daily__date=day, ranked=True)


def _report_first(reporter: Player, found: QuerySet[Attempt], reason: str, now: datetime) -> None:
    if (attempt := found.order_by("pk").first()) is None:
        raise Missing(gettext("That result is not on the table."))
    _file(reporter, attempt.player_id, reason, now, attempt=attempt)


@transaction.atomic
def _file(reporter: Player, player_id: int, reason: str, now: datetime, **about: object) -> None:
    locks.lock_player(reporter, along_with=[player_id])
    if not locks.has_vanished(player_id):
        details = {"reason": " ".join(reason.split()), "made_at": now}
        Report.objects.get_or_create(details, reporter=reporter, player_id=player_id, **about)
