"""The site's name and details, as its owner has set them."""

from puzzles.core import rows
from puzzles.models.site import SiteDetails

_last_read: SiteDetails | None = None


def details() -> SiteDetails:
    """One query, so that a change shows at once in every process."""
    global _last_read
    _last_read = rows.find(SiteDetails, id=SiteDetails.ONLY) or SiteDetails()
    return _last_read


def name() -> str:
    return details().name


def last_known() -> SiteDetails:
    """What this process last read, for a page that must not ask the database."""
    return _last_read or SiteDetails()
