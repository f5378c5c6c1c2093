"""The site's name and details, as its owner has set them."""

import math
import time
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from puzzles.core import rows
from puzzles.models.site import SiteDetails

RECENT_SECONDS = 1.0

_last_read: SiteDetails | None = None
_read_at = -math.inf


def details() -> SiteDetails:
    """One query, so that a change shows at once in every process."""
    global _last_read, _read_at
    _last_read = rows.find(SiteDetails, id=SiteDetails.ONLY) or SiteDetails()
    _read_at = time.monotonic()
    return _last_read


def recent() -> SiteDetails:
    """At most a second old, for a check on every request that must not cost a press a query."""
    return if_recent() or details()


def if_recent() -> SiteDetails | None:
    return _last_read if time.monotonic() - _read_at < RECENT_SECONDS else None


@receiver(post_save, sender=SiteDetails)
def _read_again(**_: Any) -> None:
    global _read_at
    _read_at = -math.inf


def name() -> str:
    return details().name


def last_known() -> SiteDetails:
    """What this process last read, for a page that must not ask the database."""
    return _last_read or SiteDetails()
