"""Making the calls that the site owes to the outside, each until it is done with or too old."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import QuerySet

from puzzles.models.owed import OwedCall

# Longer than a try can take. If its worker dies, the call is due again after this.
CLAIM_LASTS = timedelta(minutes=3)
OVERDUE_AFTER = timedelta(minutes=5)

Call = TypeVar("Call", bound=OwedCall)


@dataclass(frozen=True)
class Retries:
    """The pause between tries doubles from the first to the longest."""

    first_pause: timedelta
    longest_pause: timedelta
    give_up_after: timedelta

    def pause_after(self, tries: int) -> timedelta:
        return min(self.first_pause * (1 << min(tries - 1, 10)), self.longest_pause)


def try_next(
    calls: QuerySet[Call],
    retries: Retries,
    now: datetime,
    *,
    make: Callable[[Call], bool],
    give_up: Callable[[Call], None],
) -> bool:
    """Try the call that has been due longest, and say whether there was one.

    `make` says whether the call is done with. Of several workers, only one gets to make it.
    """
    call = calls.filter(due_at__lte=now).order_by("due_at", "pk").first()
    if call is None:
        return False
    # No row matches once the call has been asked for again.
    row = type(call)._default_manager.filter(pk=call.pk, asked_at=call.asked_at)
    if not row.filter(due_at=call.due_at).update(due_at=now + CLAIM_LASTS, tries=call.tries + 1):
        return True
    if now - call.asked_at > retries.give_up_after:
        give_up(call)
        row.delete()
    elif make(call):
        row.delete()
    else:
        row.update(due_at=now + retries.pause_after(call.tries + 1))
    return True


def is_neglected(calls: QuerySet[Call], now: datetime) -> bool:
    """Whether one has been due for so long that no worker can be running."""
    return calls.filter(due_at__lt=now - OVERDUE_AFTER).exists()
