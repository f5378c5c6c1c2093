from datetime import timedelta

from django.utils import timezone

from puzzles.core.pauses import let_other_writers_in
from puzzles.core.queueing import periodic, wake
from puzzles.pupils import dismissing


@periodic(timedelta(minutes=1), name="puzzles.tasks.pupils.erase_dismissed_pupils")
def erase_dismissed_pupils() -> None:
    """One to a job. If a worker dies, the next sweep carries on."""
    if dismissing.erase_next(timezone.now()):
        let_other_writers_in()
        wake(erase_dismissed_pupils)
