from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic
from puzzles.play import practice


@periodic(timedelta(seconds=20), name="puzzles.tasks.practice.restock")
def restock() -> None:
    practice.restock(timezone.now())


@periodic(timedelta(hours=6), name="puzzles.tasks.practice.discard_unplayed")
def discard_unplayed() -> None:
    practice.discard_unplayed(timezone.now())
