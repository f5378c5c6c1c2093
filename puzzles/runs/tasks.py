from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic
from puzzles.runs import pruning


@periodic(timedelta(minutes=30), name="puzzles.tasks.runs.prune")
def prune() -> None:
    pruning.prune(timezone.now())
