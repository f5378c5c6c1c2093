"""The front page is the same for every newcomer, so each process draws it once a second."""

import re
import secrets
import time
from collections.abc import Callable

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_SECRET_LENGTH

from puzzles.web.account_cookie import ACCOUNT_COOKIE
from puzzles.web.identity import GUEST_COOKIE
from puzzles.web.language import language_of_browser

_CSRF_SECRET = re.compile(f"[a-zA-Z0-9]{{{CSRF_SECRET_LENGTH}}}")

Variant = tuple[str | None, ...]


class FrontPageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.REUSE_FRONT_PAGE:
            raise MiddlewareNotUsed
        self.get_response = get_response
        # Cached for the current second only, since the page shows the time and changes at midnight.
        self.recent: tuple[int, dict[Variant, tuple[bytes, dict[str, str]]]] = (0, {})

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_newcomer_at_front_page(request):
            return self.get_response(request)
        second, pages = self.recent
        if second != (now := int(time.time())):
            second, pages = self.recent = now, {}
        meta = request.META
        variant = (
            request.scheme,
            meta.get("HTTP_HOST"),
            meta.get("HTTP_ACCEPT_ENCODING"),
            language_of_browser(request),
        )
        if variant not in pages:
            response = self.get_response(request)
            if response.status_code == 200 and response.cookies.keys() <= {
                settings.CSRF_COOKIE_NAME
            }:
                pages[variant] = response.content, dict(response.headers)
            return response
        content, headers = pages[variant]
        response = HttpResponse(content, headers=headers)
        _set_csrf_cookie(request, response)
        return response


def _is_newcomer_at_front_page(request: HttpRequest) -> bool:
    return (
        request.path == "/"
        and request.method == "GET"
        and not request.META.get("QUERY_STRING")
        and settings.SESSION_COOKIE_NAME not in request.COOKIES
        and GUEST_COOKIE not in request.COOKIES
        and ACCOUNT_COOKIE not in request.COOKIES
        and CookieStorage.cookie_name not in request.COOKIES
    )


def _set_csrf_cookie(request: HttpRequest, response: HttpResponse) -> None:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    response.set_cookie(
        settings.CSRF_COOKIE_NAME,
        secret if _CSRF_SECRET.fullmatch(secret) else secrets.token_hex(CSRF_SECRET_LENGTH // 2),
        max_age=settings.CSRF_COOKIE_AGE,
        secure=settings.CSRF_COOKIE_SECURE,
        samesite=settings.CSRF_COOKIE_SAMESITE,
    )
