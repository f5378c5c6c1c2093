"""Applies the rate limit that its view declares to each request."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from puzzles.web.errors import error_response
from puzzles.web.limits import rates, table
from puzzles.web.limits.declaring import declared_on

_REFUNDABLE = "tokenflip.refundable"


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

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if limit := declared_on(view, writes=request.method not in ("GET", "HEAD", "OPTIONS")):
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
