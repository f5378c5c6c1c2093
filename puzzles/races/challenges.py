"""A challenge on a board that its host has just played: "beat my 9"."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from puzzles.core.errors import Conflict
from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.races import choosing, hosting, joining, nicknames, recording


def to_beat(attempt: Attempt, now: datetime) -> Race:
    """The host's solve becomes the table's first row. Asking twice gives the same challenge."""
    if not (attempt.policy.challenges and attempt.has_ended):
        raise Conflict(
            "no_challenge", gettext("A challenge can be made from a finished practice board.")
        )
    host = attempt.player
    choice = choosing.by_hand(host, [attempt.puzzle.board], now)
    with transaction.atomic():
        race = hosting.create(host, choice, now, key=f"attempt {attempt.pk}")
        # Challengers get no help, so a solve with help would be an unfair score to beat.
        if attempt.is_solved and not attempt.assisted and not race.racers.exists():
            race.score_to_beat = attempt.score
            race.save(update_fields=["score_to_beat"])
            racer = joining.new_seat(host.pk, race, nicknames.choose(host, race, ""), now)
            racer.is_ranked = False
            recording.add_result(racer, race, attempt, now)
            racer.save()
    return race
