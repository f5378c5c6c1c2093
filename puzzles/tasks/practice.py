from datetime import timedelta

from django.utils import timezone

from puzzles.domain import practice
from puzzles.tasks.queueing import periodic


@periodic(timedelta(seconds=20))
def restock() -> None:
    practice.restock(timezone.now())


@periodic(timedelta(hours=6))
def discard_unplayed() -> None:
    practice.discard_unplayed(timezone.now())
