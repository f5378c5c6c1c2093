"""The client's address and scheme, as told by a trusted proxy, and what a proxy gets wrong."""

import logging
from collections.abc import Callable
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from puzzles.web import csrf
from puzzles.web.errors import error_response

logger = logging.getLogger(__name__)

# Set with a redirect to HTTPS. A browser returns a Secure cookie only over HTTPS, so if it comes
# back on a request that looks like plain HTTP, the redirect would go round for ever.
REDIRECTED_COOKIE = "to_https"
_NO_SCHEME = (
    "The proxy does not tell the site that a request came over HTTPS. It must send "
    "X-Forwarded-Proto (in nginx: proxy_set_header X-Forwarded-Proto $scheme)."
)
_NOT_TRUSTED = (
    "The site does not believe the proxy in front of it. Add the proxy's address to "
    "TOKENFLIP_TRUSTED_PROXIES, and have it send X-Forwarded-Proto."
)
_SHARED_LIMITS = "Until then, all of its visitors share one address's limits."


class ProxyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        is_trusted = bool(settings.TRUSTED_PROXIES) and _is_trusted(
            _parse(meta.get("REMOTE_ADDR", ""))
        )
        if is_trusted:
            _believe(meta)
        elif "HTTP_X_FORWARDED_FOR" in meta or "HTTP_X_FORWARDED_PROTO" in meta:
            _warn_once(f"{_NOT_TRUSTED} {_SHARED_LIMITS}")
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            return self._over_plain_http(request, _NO_SCHEME if is_trusted else _NOT_TRUSTED)
        response = self.get_response(request)
        if settings.WITHDRAW_HSTS and request.is_secure():
            response["Strict-Transport-Security"] = "max-age=0"
        return response

    def _over_plain_http(self, request: HttpRequest, advice: str) -> HttpResponse:
        is_looping = _came_over_https(request)
        if is_looping and request.path.startswith(settings.STATIC_URL):
            # The page that explains the loop needs its styles.
            request.META["wsgi.url_scheme"] = "https"
            return self.get_response(request)
        response = self.get_response(request)
        if not response.get("Location", "").startswith("https://"):
            return response
        if is_looping:
            detail = csrf.report_set_up(advice)
            return error_response(request, 403, "bad_proxy", detail, with_player=False)
        if "HTTP_X_FORWARDED_FOR" in request.META and not _forwarded_scheme(request.META):
            _warn_once(advice)
        response.set_cookie(REDIRECTED_COOKIE, "1", max_age=10, secure=True, httponly=True)
        # A browser that remembered this redirect would loop even after the proxy is mended.
        add_never_cache_headers(response)
        return response


def _believe(meta: dict[str, Any]) -> None:
    # Each proxy appends whom it heard from, so only entries from the right are reliable.
    for entry in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
        if address := _parse(entry):
            meta["REMOTE_ADDR"] = str(address)
        if not _is_trusted(address):
            break
    if _forwarded_scheme(meta) == "https":
        meta["wsgi.url_scheme"] = "https"
        if "HTTP_X_FORWARDED_FOR" not in meta:
            _warn_once(f"The proxy must send X-Forwarded-For. {_SHARED_LIMITS}")


def _forwarded_scheme(meta: dict[str, Any]) -> str:
    return str(meta.get("HTTP_X_FORWARDED_PROTO", "")).partition(",")[0].strip()


def _came_over_https(request: HttpRequest) -> bool:
    return (
        REDIRECTED_COOKIE in request.COOKIES
        or _forwarded_scheme(request.META) == "https"
        or request.headers.get("Origin", "").startswith("https://")
    )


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
def _warn_once(advice: str) -> None:
    logger.warning(advice)
