from datetime import timedelta
from time import monotonic

from django.utils import timezone

from puzzles.core.queueing import periodic, wake
from puzzles.desk import candidates
from puzzles.desk.insights import difficulty, totals
from puzzles.desk.transfer import uploads

TURN_SECONDS = 0.5


@periodic(timedelta(seconds=30), name="puzzles.tasks.candidates.generate_candidates")
def generate_candidates() -> None:
    """Work for one short turn, then go to the back of the queue: there may be just one worker."""
    deadline = monotonic() + TURN_SECONDS
    while candidates.make_next(timezone.now()):
        if monotonic() >= deadline:
            wake(generate_candidates)
            return


@periodic(timedelta(hours=1), name="puzzles.tasks.uploads.discard_stale_uploads")
def discard_stale_uploads() -> None:
    uploads.discard_stale(timezone.now())


@periodic(timedelta(minutes=5), name="puzzles.tasks.insights.count_today")
def count_today() -> None:
    totals.count_open_days(timezone.now())
    difficulty.total_training()


@periodic(timedelta(minutes=5), name="puzzles.tasks.insights.count_past_days")
def count_past_days() -> None:
    """A few days to a job, so that filling in a long history holds up no other."""
    if totals.count_closed_days(timezone.now()):
        wake(count_past_days)
