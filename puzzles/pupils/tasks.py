import time
from datetime import timedelta

from django.utils import timezone

from puzzles.accounts.erasing import PAUSE_SECONDS
from puzzles.core.queueing import periodic, wake
from puzzles.pupils import dismissing


@periodic(timedelta(minutes=1), name="puzzles.tasks.pupils.erase_dismissed_pupils")
def erase_dismissed_pupils() -> None:
    """One to a job. If a worker dies, the next sweep carries on."""
    if dismissing.erase_next(timezone.now()):
        time.sleep(PAUSE_SECONDS)
        wake(erase_dismissed_pupils)
