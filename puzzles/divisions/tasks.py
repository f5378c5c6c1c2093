from datetime import timedelta

from django.utils import timezone

from puzzles.core.pauses import let_other_writers_in
from puzzles.core.queueing import periodic, wake
from puzzles.divisions import settling

STEPS_PER_JOB = 25


@periodic(timedelta(minutes=1), name="puzzles.tasks.divisions.settle_weeks")
def settle_weeks() -> None:
    """A few seconds' work to a job, so that other jobs get their turn."""
    for done, _ in enumerate(settling.steps(timezone.now()), start=1):
        if done == STEPS_PER_JOB:
            wake(settle_weeks)
            return
        let_other_writers_in()
