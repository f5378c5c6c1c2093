"""The client's address and scheme, as told by a trusted proxy."""

import logging
from collections.abc import Callable
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)


class ProxyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.TRUSTED_PROXIES:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        if _is_trusted(_parse(meta.get("REMOTE_ADDR", ""))):
            # Each proxy appends whom it heard from, so only entries from the right are reliable.
            for entry in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if address := _parse(entry):
                    meta["REMOTE_ADDR"] = str(address)
                if not _is_trusted(address):
                    break
            if meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip() == "https":
                meta["wsgi.url_scheme"] = "https"
        elif "HTTP_X_FORWARDED_PROTO" in meta:
            _warn_once()
        return self.get_response(request)


def _parse(entry: str) -> IPv4Address | IPv6Address | None:
    entry = entry.strip()
    # Some proxies add the client's port.
    if entry.startswith("["):
        entry = entry[1:].partition("]")[0]
    elif entry.count(":") == 1:
        entry = entry.partition(":")[0]
    try:
        address = ip_address(entry)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)


@cache
def _warn_once() -> None:
    logger.warning("Ignoring X-Forwarded-Proto from an address outside TOKENFLIP_TRUSTED_PROXIES.")
