"""A private site answers accounts only. Every route is closed unless it is listed here."""

import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from puzzles.core import bearer, site
from puzzles.models.site import SiteDetails
from puzzles.web import admission
from puzzles.web.api.authentication import token_of
from puzzles.web.decorators import sign_in_first
from puzzles.web.errors import DATABASE_OUTAGE, error_response
from puzzles.web.streams import Event, EventStream, read

OPEN_ROUTES = {
    # Signing in, up and out.
    *("account_login", "account_signup", "account_logout", "site_invitation", "admin:login"),
    *("api:login", "api:signup", "api:account_logout"),
    *("account_passkey_login", "account_passkey_signup", "socialaccount_signup"),
    *("account_provider", "openid_connect_callback"),
    *("class_code", "class_logout", "api:code_login"),
    # Getting back in.
    *("account_reset_password", "account_reset_password_done", "account_choose_password"),
    *("account_confirm_email", "api:password_reset", "api:account_choose_password"),
    # What someone needs before they sign up.
    *("privacy", "terms", "language"),
    # Each of these holds back, by itself, what a stranger should not have.
    *("healthz", "metrics", "robots", "manifest", "service_worker"),
}
STREAM_CHECK_SECONDS = 5.0
_INVITATIONS = ("league_invitation", "site_invitation")
_PRIVATE = gettext_lazy("This site is private. Sign in to carry on.")
_IS_CLOSED = "tokenflip.is_closed"


def shuts_out(details: SiteDetails, request: HttpRequest | None) -> bool:
    """For an open page. With no request, as on some error pages, anyone may be reading."""
    user = getattr(request, "user", None)
    return details.is_private and not (user and user.is_authenticated)


class PrivateSiteMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.META.get(_IS_CLOSED):
            # Neither a shared cache nor the next person at this browser may find a copy.
            response["Cache-Control"] = "private, no-store"
        if isinstance(response, EventStream):
            secret = bearer.secret_in(request.headers.get("Authorization", ""))
            is_admitted = partial(_is_admitted, request.session.session_key, secret)
            response.later = partial(_while_admitted, response.later, is_admitted)
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route in _INVITATIONS and not request.user.is_authenticated:
            admission.note_invitation(request, kwargs["code"])
        if route in OPEN_ROUTES or not (details := site.recent()).is_private:
            return None
        request.META[_IS_CLOSED] = True
        if (request.path_info.startswith("/api/") and token_of(request)) or (
            request.user.is_authenticated
        ):
            return None
        # A program that signs in with a password gets its CSRF cookie from GET /.
        get_token(request)
        if request.path_info.startswith("/api/v1/"):
            return _refuse_program(request)
        if route in _INVITATIONS and admission.offers_sign_up(details, request):
            return redirect_to_login(request.get_full_path(), "account_signup")
        if "text/html" in request.headers.get("Accept", "text/html"):
            return sign_in_first(request)
        # A script would follow a redirect, and take the sign-in page for what it had asked for.
        return error_response(request, 403, "not_authenticated", str(_PRIVATE))


def _refuse_program(request: HttpRequest) -> HttpResponse:
    if bearer.secret_in(request.headers.get("Authorization", "")) is None:
        code, detail = "not_authenticated", str(_PRIVATE)
    else:
        code, detail = "bad_token", gettext("This token is unknown, or has been revoked.")
    response = error_response(request, 401, code, detail)
    response["WWW-Authenticate"] = "Bearer"
    return response


async def _while_admitted(
    later: Callable[[], AsyncGenerator[Event, None]], is_admitted: Callable[[], bool]
) -> AsyncGenerator[Event, None]:
    """A stream can outlast the sign-in that opened it, or have begun while the site was public."""
    ask_at = 0.0
    async with aclosing(later()) as events:
        async for event in events:
            try:
                details = site.if_recent() or await read(site.recent)
                if details.is_private and time.monotonic() >= ask_at:
                    if not await read(is_admitted):
                        return
                    ask_at = time.monotonic() + STREAM_CHECK_SECONDS
            except DATABASE_OUTAGE:
                # The browser connects again by itself.
                return
            yield event


def _is_admitted(session_key: str | None, secret: str | None) -> bool:
    if secret and bearer.use(secret, timezone.now()):
        return True
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request).is_authenticated
