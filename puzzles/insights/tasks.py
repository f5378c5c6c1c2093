from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic, wake
from puzzles.insights import difficulty, totals


@periodic(timedelta(minutes=5), name="puzzles.tasks.insights.count_today")
def count_today() -> None:
    totals.count_open_days(timezone.now())
    difficulty.total_training()


@periodic(timedelta(minutes=5), name="puzzles.tasks.insights.count_past_days")
def count_past_days() -> None:
    """A few days to a job, so that filling in a long history holds up no other."""
    if totals.count_closed_days(timezone.now()):
        wake(count_past_days)
