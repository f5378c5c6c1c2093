from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from puzzles.core import bearer
from puzzles.models.token import ApiToken
from puzzles.players.models import Player
from puzzles.web import csrf
from puzzles.web.identity import current_player

_TOKEN = "tokenflip.token"


def token_of(request: HttpRequest) -> ApiToken | None:
    """The valid token that the request carries. It is looked up once."""
    if _TOKEN not in request.META:
        secret = bearer.secret_in(request.META.get("HTTP_AUTHORIZATION", ""))
        request.META[_TOKEN] = bearer.use(secret, timezone.now()) if secret else None
    token: ApiToken | None = request.META[_TOKEN]
    return token


class TokenAuthentication(BaseAuthentication):
    """A personal token. No browser sends one by itself, so it needs no CSRF check."""

    def authenticate(self, request: Request) -> tuple[Player, ApiToken] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "")
        if bearer.secret_in(header) is None:
            if bearer.PREFIX in header:
                raise AuthenticationFailed(
                    _("Send it as Authorization: Bearer TOKEN."), "bad_token"
                )
            # Any other scheme is meant for a proxy in front of the site.
            return None
        token = token_of(request._request)
        if token is None:
            raise AuthenticationFailed(
                _("This token is unknown, or has been revoked."), "bad_token"
            )
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(SessionAuthentication):
    """The session's account or guest. DRF checks CSRF for accounts only; guests need it too."""

    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        # Given DRF's request, the check would parse the body, looking for a form field.
        plain: HttpRequest = request._request
        try:
            self.enforce_csrf(plain)  # type: ignore[arg-type]
        except PermissionDenied as error:
            raise PermissionDenied(csrf.explain(plain, str(error.detail)), "csrf_failed") from None
        player = current_player(plain)
        return (player, None) if player else None


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "A personal token, made at /accounts/tokens/.",
        }


class BrowserScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BrowserAuthentication
    name = "session"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": "The session of an account or a guest. A request that changes anything "
            "must also repeat the csrftoken cookie, which GET / sets, in an X-CSRFToken header.",
        }
