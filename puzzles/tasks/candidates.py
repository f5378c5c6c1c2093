from datetime import timedelta
from time import monotonic

from django.utils import timezone

from puzzles.domain import candidates
from puzzles.tasks.queueing import periodic, wake

TURN_SECONDS = 0.5


@periodic(timedelta(seconds=30))
def generate_candidates() -> None:
    """Work for one short turn, then go to the back of the queue: there may be just one worker."""
    deadline = monotonic() + TURN_SECONDS
    while candidates.make_next(timezone.now()):
        if monotonic() >= deadline:
            wake(generate_candidates)
            return
