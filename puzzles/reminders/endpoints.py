"""Which addresses the site will push to. A stranger supplies them, and nothing here connects."""

import re
from fnmatch import fnmatchcase

from django.utils.translation import gettext

from puzzles.core.errors import Invalid

PUSH_SERVICES = (
    "fcm.googleapis.com",  # Chrome, Opera, Samsung Internet
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)

# Far less than a URL may hold, so that no two parsers can disagree about the host.
_ENDPOINT = re.compile(
    r"https://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]{1,5})?)/[\w.~:%=&?+/-]+", re.ASCII
)


def service_of(endpoint: str) -> str:
    """The host, if it is a browser's push service."""
    parts = _ENDPOINT.fullmatch(endpoint)
    if parts and any(fnmatchcase(parts["host"], service) for service in PUSH_SERVICES):
        return parts["host"]
    raise Invalid(
        "bad_subscription",
        gettext("This site sends reminders only through Google, Mozilla, Apple and Microsoft."),
    )
