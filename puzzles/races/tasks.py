from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic
from puzzles.races import pruning


@periodic(timedelta(hours=6), name="puzzles.tasks.races.prune")
def prune() -> None:
    pruning.prune(timezone.now())
