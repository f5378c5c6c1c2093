from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from puzzles.accounts import erasing, idle_guests, outgoing_mail
from puzzles.core.pauses import let_other_writers_in
from puzzles.core.queueing import periodic, wake


@periodic(timedelta(days=1), name="puzzles.tasks.accounts.remove_idle_guests")
def remove_idle_guests() -> None:
    """A batch at a time, so that a backlog holds up no other job. Expired sessions go too."""
    if idle_guests.remove_some(timezone.now()) == idle_guests.BATCH:
        wake(remove_idle_guests)
    else:
        call_command("clearsessions")


@periodic(timedelta(minutes=1), name="puzzles.tasks.accounts.erase_deleted_players")
def erase_deleted_players() -> None:
    """One batch to a job. If a worker dies, the next sweep carries on where it stopped."""
    if erasing.erase_some():
        let_other_writers_in()
        wake(erase_deleted_players)


@periodic(timedelta(seconds=15), name="puzzles.tasks.accounts.send_mail", calls_outside=True)
def send_mail() -> None:
    """One mail to a job, so that a slow server never makes its worker look frozen."""
    if settings.MAIL_ENABLED and outgoing_mail.send_next(timezone.now()):
        wake(send_mail)
