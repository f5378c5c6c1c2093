"""One try at one post. The library's errors quote the address, so none leaves this module."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.metadata import version

import urllib3
from django.utils.http import parse_http_date_safe

from puzzles.core.errors import Invalid
from puzzles.leagues.chat import addresses, payloads
from puzzles.leagues.chat.messages import Message
from puzzles.models.chat import Delivery

TIMEOUT_SECONDS = 10.0
LONGEST_WAIT = timedelta(days=1)


@dataclass(frozen=True)
class Reply:
    delivery: Delivery
    status: int | None = None
    retry_at: datetime | None = None
    # The chat will refuse every post until someone mends the webhook.
    is_lasting: bool = False


def send(stored_address: str, message: Message, site_url: str, now: datetime) -> Reply:
    try:
        # Again, since the operator's list may have changed, or the row come from a backup.
        address = addresses.checked(stored_address)
    except Invalid:
        return Reply(Delivery.NOT_ALLOWED)
    url, release = address.url, version("tokenflip")
    agent = f"TokenFlip/{release}"
    payload: payloads.SlackPayload | payloads.DiscordPayload
    if address.service == addresses.Service.DISCORD:
        # The address that Discord hands out means version 6, whose Retry-After is in milliseconds.
        url = re.sub("/api(/v[0-9]+)?/webhooks/", "/api/v10/webhooks/", url, count=1)
        # Discord may block a client that does not name itself in this form.
        agent = f"DiscordBot ({site_url}, {release})"
        # Without `wait`, Discord reports success even for a post that it then drops.
        url += "&wait=true" if "?" in url else "?wait=true"
        payload = payloads.for_discord(message)
    else:
        payload = payloads.for_slack(message)
    try:
        with urllib3.PoolManager(retries=False, timeout=TIMEOUT_SECONDS) as pool:
            # The status says all that is needed, so a body of any size is never read.
            response = pool.request(
                "POST",
                url,
                json=payload,
                headers={"User-Agent": agent},
                redirect=False,
                preload_content=False,
            )
            response.close()
    except urllib3.exceptions.SSLError:
        return Reply(Delivery.INSECURE)
    except urllib3.exceptions.HTTPError:
        return Reply(Delivery.UNREACHABLE)
    if response.status == 429:
        wait = _wait(response.headers.get("Retry-After", "").strip(), now)
        return Reply(Delivery.THROTTLED, 429, now + wait)
    delivery = _meaning(response.status)
    # Slack's 403 is a revoked token or an admin's ban. Discord's can be a passing block.
    is_banned = response.status == 403 and address.service == addresses.Service.SLACK
    return Reply(delivery, response.status, is_lasting=is_banned or delivery == Delivery.GONE)


def _meaning(status: int) -> Delivery:
    if 200 <= status < 300:
        return Delivery.DELIVERED
    if 300 <= status < 400:
        return Delivery.REDIRECTED
    if status in (401, 404, 410):
        return Delivery.GONE
    return Delivery.FAILING if status >= 500 or status == 408 else Delivery.REFUSED


def _wait(retry_after: str, now: datetime) -> timedelta:
    """The header has seconds, which at Discord may have a fraction, or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - now.timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
