"""What a browser needs, beside the attempt, to carry a daily on with no connection."""

from datetime import datetime
from typing import TypedDict

from puzzles.core import days
from puzzles.core.wording import worded
from puzzles.models import Daily
from solver.shapes import twists


class OfflineCopy(TypedDict):
    heading: str
    # The date in full, since it may be read on any later day.
    about: str
    path: str
    twists: str
    # The midnight at which this daily's date ends.
    ends_at: datetime


def of_daily(daily: Daily) -> OfflineCopy:
    return OfflineCopy(
        heading=str(daily),
        about=days.long_date(daily.date),
        path=daily.get_absolute_url(),
        twists=" ".join(worded(twists(daily.puzzle.board.geometry))),
        ends_at=days.begins_at(daily.date + days.ONE_DAY),
    )
