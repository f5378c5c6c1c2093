from datetime import timedelta

from puzzles.core.queueing import periodic, wake
from puzzles.standings import voiding


@periodic(timedelta(seconds=30), name="puzzles.tasks.standings.recount_days")
def recount_days() -> None:
    """One batch to a job, so that other jobs and SQLite's other writers get their turn."""
    if voiding.recount_some():
        wake(recount_days)
