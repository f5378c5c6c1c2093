from datetime import timedelta

from django.utils import timezone

from puzzles.domain import uploads
from puzzles.tasks.queueing import periodic


@periodic(timedelta(hours=1))
def discard_stale_uploads() -> None:
    uploads.discard_stale(timezone.now())
