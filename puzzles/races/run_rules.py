from datetime import datetime

from django.utils.translation import pgettext_lazy

from puzzles.boards import scoring
from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.runs import progress
from puzzles.runs.rules import Rules


def worth(attempt: Attempt) -> int:
    return scoring.points(attempt.puzzle.proven_par, attempt.score) if attempt.is_solved else 0


def _room_is_racing(run: Run, now: datetime) -> bool:
    """Reviews wait for the whole room, or someone could give up and read out the solutions."""
    race = Race.objects.filter(racers__run=run).first()
    return not (race.is_final(now) if race else progress.is_overdue(run, now))


def _has_boards_left(run: Run, now: datetime) -> bool:
    return run.state_at(now) != Run.State.ENDED


RACE = Rules(
    "race",
    pgettext_lazy("a live contest", "Race"),
    page="race_run",
    worth=worth,
    review_waits=_room_is_racing,
)
CHALLENGE = Rules(
    "challenge",
    pgettext_lazy("a contest played at any time", "Challenge"),
    page="race_run",
    worth=worth,
    review_waits=_has_boards_left,
)
