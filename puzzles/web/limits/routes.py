"""Applies the table of rate limits to each request, by its URL name."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse

from puzzles.web.errors import error_response
from puzzles.web.limits import rates, table

_REFUNDABLE = "tokenflip.refundable"


@cache
def limit_for(route: str, *, writes: bool) -> rates.Limit | None:
    limits = table.WRITES if writes else table.READS
    return next((limit for name, limit in limits.items() if fnmatchcase(route, name)), None)


def count_sign_in(request: HttpRequest, name: str) -> None:
    """Only the view can say which name it will try, whatever the encoding of the JSON."""
    request.META[table.SENT_NAME] = name
    request.META[_REFUNDABLE] = table.SIGN_IN.spend(request)


class RateLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Counting first and refunding later leaves no gap for parallel guesses to slip through.
        if _REFUNDABLE in request.META and _succeeded(request, response):
            rates.refund(request.META[_REFUNDABLE])
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if limit := limit_for(route, writes=request.method not in ("GET", "HEAD", "OPTIONS")):
            try:
                request.META[_REFUNDABLE] = limit.spend(request)
            except rates.TooManyRequests as refusal:
                return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, rates.TooManyRequests):
            return None
        response = error_response(request, 429, "throttled", error.detail)
        response["Retry-After"] = str(error.retry_after)
        return response


def _succeeded(request: HttpRequest, response: HttpResponse) -> bool:
    if request.path.startswith("/api/"):
        return response.status_code < 300
    # A form that is refused is shown again, with a 200.
    return response.status_code in (201, 302, 303)
