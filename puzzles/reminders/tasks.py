from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic, wake
from puzzles.reminders import reminding


@periodic(timedelta(minutes=1), name="puzzles.tasks.reminders.send_reminders", calls_outside=True)
def send_reminders() -> None:
    """One batch to a job, so that mail and chat posts take their turns."""
    if reminding.send_due(timezone.now()):
        wake(send_reminders)
