"""Counting requests in fixed windows. A counter is one atomic increment in the shared cache."""

import hashlib
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from puzzles.web.limits.pools import Pool

MINUTE = 60
HOUR = 60 * MINUTE
# How long a counter outlives its window.
COUNTER_MARGIN = MINUTE


class TooManyRequests(Exception):
    def __init__(self, refusal: str, retry_after: int) -> None:
        if retry_after > MINUTE:
            count = math.ceil(retry_after / MINUTE)
            wait = ngettext(
                "Try again in %(count)d minute.", "Try again in %(count)d minutes.", count
            )
        else:
            count = retry_after
            wait = ngettext(
                "Try again in %(count)d second.", "Try again in %(count)d seconds.", count
            )
        self.detail = " ".join([gettext(refusal), wait % {"count": count}])
        self.retry_after = retry_after
        super().__init__(self.detail)


@dataclass(frozen=True)
class Rate:
    count: int
    seconds: int
    # Whose counter a request goes on. An empty answer leaves it uncounted.
    per: Callable[[HttpRequest], str]
    failures_only: bool = False


@dataclass(frozen=True)
class Limit:
    # A whole sentence, marked with gettext_noop. In English it also names the counters.
    refusal: str
    # Narrowest first: a caller who is refused uses up nothing of what they share with others.
    rates: tuple[Rate, ...]
    # Where the requests run, if they are slow enough to hold up pages.
    pool: Pool | None = None

    def spend(self, request: HttpRequest) -> list[str]:
        """Count a request, or refuse it. Returns the counters to `refund` should it succeed."""
        refundable = []
        now = time.time()
        for position, rate in enumerate(self.rates if settings.RATE_LIMITS else ()):
            if not (who := rate.per(request)):
                continue
            window, elapsed = divmod(int(now), rate.seconds)
            identity = f"{self.refusal} {position} {window} {who}".encode(errors="backslashreplace")
            counter = f"rate:{hashlib.sha256(identity).hexdigest()[:32]}"
            if _increment(counter, rate.seconds - elapsed + COUNTER_MARGIN) > rate.count:
                raise TooManyRequests(self.refusal, rate.seconds - elapsed)
            if rate.failures_only:
                refundable.append(counter)
        return refundable


def refund(counters: list[str]) -> None:
    for counter in counters:
        with suppress(ValueError):
            cache.decr(counter)


def _increment(counter: str, lifetime: int) -> int:
    while True:
        try:
            return cache.incr(counter)
        except ValueError:
            if cache.add(counter, 1, lifetime):
                return 1


def address(request: HttpRequest) -> str:
    return one_address(request.META.get("REMOTE_ADDR", ""))


def one_address(remote: str) -> str:
    """The same for all addresses that count as one."""
    try:
        client = ip_address(remote)
    except ValueError:
        return "unknown"
    if isinstance(client, IPv6Address):
        # One household is handed a whole /64.
        return str(client.ipv4_mapped or ip_network((int(client), 64), strict=False))
    return str(client)
