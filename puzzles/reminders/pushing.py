"""One try at one push. An endpoint is a secret, so no error that quotes one leaves this module."""

import json
import logging
import time
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

import urllib3

from puzzles.core.errors import Invalid
from puzzles.models.reminders import PushKey, Reminder
from puzzles.reminders import endpoints

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0
SIGNATURE_LASTS = timedelta(hours=12)


class Outcome(Enum):
    # Accepted, refused or unanswered. Another try would be useless, or might show it twice.
    DONE = auto()
    TRY_AGAIN = auto()
    GONE = auto()


@dataclass(frozen=True)
class Push:
    reminder: Reminder
    title: str
    body: str
    # How long the service may hold it for a device that is off.
    lasts: timedelta


def send(push: Push, key: PushKey) -> Outcome:
    """It reads no database, so it can run on any thread."""
    # Imported here, because it brings aiohttp and requests, which only the sender should load.
    from pywebpush import Vapid, WebPusher  # noqa: PLC0415

    reminder = push.reminder
    try:
        # Again, since the row may have come from a backup.
        service = endpoints.service_of(reminder.endpoint)
    except Invalid:
        return Outcome.GONE
    keys = {"p256dh": reminder.p256dh, "auth": reminder.auth}
    message = json.dumps({"title": push.title, "body": push.body}).encode()
    encrypted = WebPusher({"endpoint": reminder.endpoint, "keys": keys}).encode(message)
    signer = Vapid.from_string(key.private)
    # The strict check refuses a site whose name has no dot, as an office's may.
    signer.conf["no-strict"] = True
    claims = {
        "aud": f"https://{service}",
        "sub": f"https://{reminder.site_host}",
        # The default is the longest allowed, which a service refuses if our clock runs fast.
        "exp": int(time.time() + SIGNATURE_LASTS.total_seconds()),
    }
    headers = signer.sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(push.lasts.total_seconds())),
    }
    # pywebpush's own request would follow redirects, and read a reply of any size.
    try:
        with urllib3.PoolManager(retries=False, timeout=TIMEOUT_SECONDS) as pool:
            response = pool.request(
                "POST",
                reminder.endpoint,
                body=encrypted["body"],
                headers=headers,
                redirect=False,
                preload_content=False,
            )
            response.close()
    except urllib3.exceptions.HTTPError as error:
        logger.warning("A reminder to %s failed: %s", service, type(error).__name__)
        unsent = (urllib3.exceptions.ConnectTimeoutError, urllib3.exceptions.SSLError)
        return Outcome.TRY_AGAIN if isinstance(error, unsent) else Outcome.DONE
    if response.status in (404, 410):
        return Outcome.GONE
    if response.status >= 300:
        logger.warning("A reminder to %s failed with status %d.", service, response.status)
    return Outcome.TRY_AGAIN if response.status == 429 or response.status >= 500 else Outcome.DONE
