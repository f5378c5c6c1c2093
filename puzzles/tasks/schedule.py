from datetime import timedelta

from django.utils import timezone

from puzzles.domain import boards, schedule, workers
from puzzles.models import Puzzle
from puzzles.tasks.queueing import periodic, wake

VERIFY_BATCH = 25


@periodic(timedelta(seconds=30))
def sweep() -> None:
    workers.record_heartbeat(timezone.now())
    schedule.fill_schedule(timezone.now())


@periodic(timedelta(seconds=30))
def verify_pending() -> None:
    """Newest first and in batches, so that a large import holds up no other job."""
    pending = Puzzle.objects.filter(status=Puzzle.Status.PENDING)
    for puzzle in pending.order_by("-pk")[:VERIFY_BATCH]:
        boards.verify(puzzle)
    if pending.exists():
        wake(verify_pending)
