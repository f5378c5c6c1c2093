from datetime import timedelta

from puzzles.domain import voiding
from puzzles.tasks.queueing import periodic, wake


@periodic(timedelta(seconds=30))
def recount_days() -> None:
    """One batch to a job, so that other jobs and SQLite's other writers get their turn."""
    if voiding.recount_some():
        wake(recount_days)
