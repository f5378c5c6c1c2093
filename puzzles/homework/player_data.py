from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.models import Attempt
from puzzles.models.assignments import Assignment
from puzzles.players.models import Player


def _download(player: Player) -> dict[str, Any]:
    work = Assignment.objects.set_for(player).select_related("league").order_by("created_at", "pk")
    tries = player.attempts.filter(
        kind=Attempt.Kind.HOMEWORK, puzzle__assigned__assignment__in=work
    ).order_by("started_at", "pk")
    return {
        "assignments": [
            {
                "id": one.pk,
                "class": one.league.name,
                "title": one.title,
                "lessons": one.lessons,
                "due": one.due,
                "help": one.allows_help,
            }
            for one in work
        ],
        "assignment_attempts": [
            {"attempt": attempt, "assignment": assignment, "number": number}
            for attempt, assignment, number in tries.values_list(
                "pk", "puzzle__assigned__assignment", "puzzle__assigned__number"
            )
        ],
    }


# Marks follow from attempts, and are deleted with those. A guest is in no class, so has none.
PLAYER_DATA = PlayerData(download=_download)
