from datetime import timedelta

from puzzles.domain import census
from puzzles.tasks.queueing import periodic


@periodic(timedelta(minutes=5))
def take_census() -> None:
    census.count_missing()
