"""Ending abandoned runs, and deleting attempts that no page links to."""

from datetime import datetime, timedelta

from puzzles.models import Attempt
from puzzles.models.runs import GRACE, Run
from puzzles.runs import progress

# Kept a while, so that a late press is told that time is up instead of getting a 404.
UNREACHED_KEPT = timedelta(hours=1)
BATCH = 200


def prune(now: datetime) -> None:
    """End abandoned runs, and delete the boards that runs showed as next but never reached."""
    for run in Run.objects.filter(ended_at=None, ends_at__lt=now - GRACE):
        progress.stop(run, now)
    unreached = Attempt.objects.filter(
        run_board__outcome="", run_board__run__ended_at__lt=now - UNREACHED_KEPT
    )
    while batch := list(unreached.values_list("pk", flat=True)[:BATCH]):
        Attempt.objects.filter(pk__in=batch).delete()
