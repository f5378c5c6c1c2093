from datetime import timedelta

from django.utils import timezone

from puzzles.boards import proving
from puzzles.core import workers
from puzzles.core.queueing import periodic, wake
from puzzles.daily import rerating, schedule
from puzzles.models import Puzzle

VERIFY_BATCH = 25


@periodic(timedelta(seconds=30), name="puzzles.tasks.schedule.sweep")
def sweep() -> None:
    workers.record_heartbeat(timezone.now())
    schedule.fill_schedule(timezone.now())


@periodic(timedelta(seconds=30), name="puzzles.tasks.schedule.verify_pending")
def verify_pending() -> None:
    """Newest first and in batches, so that a large import holds up no other job."""
    pending = Puzzle.objects.filter(status=Puzzle.Status.PENDING)
    for puzzle in pending.order_by("-pk")[:VERIFY_BATCH]:
        proving.verify(puzzle)
    if pending.exists():
        wake(verify_pending)


@periodic(timedelta(minutes=5), name="puzzles.tasks.schedule.rerate")
def rerate() -> None:
    if rerating.rerate_some():
        wake(rerate)
