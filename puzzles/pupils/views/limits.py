"""What a pupil's account cannot do.

The database keeps a pupil anonymous and without an email address or password. Races and divisions
leave pupils out by their own rules, since those depend on which race or group it is.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from puzzles.web.errors import error_response
from puzzles.web.identity import current_account

# Closed whole, so that a new setting or way of signing in is closed before anyone thinks of it.
_CLOSED_PATHS = (
    "/accounts/",
    "/api/v1/account/",
    "/lab/send/",
    "/lab/sent/",
    "/api/v1/submissions/",
    "/leagues/join/",
    "/api/v1/invitations/",
    "/reminder/",
)
_STILL_OPEN = {
    *("account_login", "account_logout", "account_data"),
    *("api:login", "api:code_login", "api:account_logout", "api:account_data", "api:account"),
}
_CLOSED_ROUTES = {"league_leave", "api:league_leave", "league_chat_name", "challenge_attempt"}
# Making a league, and hosting a race.
_READ_ONLY_ROUTES = {"leagues", "api:leagues", "races", "api:races"}
# A pupil who follows a link to one of these gets the nearest page of their own.
_INSTEAD = {"leagues": "league", "races": "league_races", "account_settings": "pupil_account"}


def is_closed(method: str, path: str, route: str) -> bool:
    if route in _READ_ONLY_ROUTES:
        return method not in ("GET", "HEAD", "OPTIONS")
    return route in _CLOSED_ROUTES or (path.startswith(_CLOSED_PATHS) and route not in _STILL_OPEN)


class PupilLimitsMiddleware(MiddlewareMixin):
    """A pupil has no token, so the session is the only way in."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        instead = _INSTEAD.get(route) if request.method == "GET" else None
        if not (instead or is_closed(request.method or "", request.path_info, route)):
            return None
        account = current_account(request)
        if account is None or not account.is_pupil:
            return None
        if instead == "pupil_account":
            return redirect(instead)
        if instead:
            return redirect(instead, account.pupil.league_id)
        detail = gettext("Your teacher looks after this account, and it cannot do that.")
        return error_response(request, 403, "pupil", detail)
