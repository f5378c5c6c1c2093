from datetime import timedelta
from random import Random

from django.utils import timezone

from puzzles.core.queueing import periodic
from puzzles.training import pool


@periodic(timedelta(seconds=20), name="puzzles.tasks.training.restock")
def restock() -> None:
    pool.restock(timezone.now(), Random())
