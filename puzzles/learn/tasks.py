from datetime import timedelta

from puzzles.core.queueing import periodic
from puzzles.learn import census


@periodic(timedelta(minutes=5), name="puzzles.tasks.census.take_census")
def take_census() -> None:
    census.count_missing()
