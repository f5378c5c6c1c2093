"""A pupil's data, as their teacher may have it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from puzzles.accounts import personal_data
from puzzles.core import days
from puzzles.models import Daily
from puzzles.play import disclosure
from puzzles.players.models import Player


def for_teacher(teacher: Player, pupil: Player, now: datetime) -> dict[str, Any]:
    """Without the board and presses of any daily that the teacher could still rank on."""
    data = personal_data.collect(pupil, now)
    recent = Daily.objects.filter(date__range=(days.oldest_open_date(now), days.date_at(now)))
    keys = [one.puzzle.key for one in recent if not disclosure.may_see_answers(teacher, one, now)]
    # By board, since a pupil who has finished a daily can also play it as practice.
    withheld = set(pupil.attempts.filter(puzzle__key__in=keys).values_list("pk", flat=True))

    def attempts(own: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for attempt in own:
            is_withheld = attempt["id"] in withheld
            yield attempt | {"board": None, "presses": None} if is_withheld else attempt

    return data | {"attempts": attempts(data["attempts"])}
