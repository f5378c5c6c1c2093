from datetime import timedelta

from django.utils import timezone

from puzzles.core.queueing import periodic, wake
from puzzles.leagues.chat import posting


@periodic(timedelta(seconds=15), name="puzzles.tasks.leagues.post_to_chats", calls_outside=True)
def post_to_chats() -> None:
    """One post to a job, so that mail takes its turn and a slow chat never looks like a freeze."""
    has_more = posting.owe_closed_days(timezone.now())
    if posting.post_next(timezone.now()) or has_more:
        wake(post_to_chats)
