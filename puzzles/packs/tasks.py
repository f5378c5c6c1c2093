from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic, wake
from puzzles.packs import starters


@periodic(timedelta(minutes=5), name="puzzles.tasks.packs.make_starters")
def make_starters() -> None:
    """One pack, then to the back of the queue, so that the schedule waits for no more."""
    if starters.make_next(timezone.now()):
        wake(make_starters)
