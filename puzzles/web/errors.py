"""Error answers: a page for people, and the one JSON shape under /api/."""

import sys
from typing import Any

from django.contrib import messages
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from puzzles.core import site
from puzzles.core.errors import Conflict, Invalid, Missing, RuleError, Vanished, Withheld
from puzzles.web import vanishing
from puzzles.web.language import use_language_of_account
from puzzles.web.way_back import page_above

DATABASE_OUTAGE = (OperationalError, InterfaceError)
_STATUSES = {Invalid: 400, Withheld: 403, Missing: 404, Conflict: 409}
_HEADINGS = {
    400: gettext_lazy("That did not work"),
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("Nothing here"),
    405: gettext_lazy("That cannot be done here"),
    408: gettext_lazy("That took too long"),
    409: gettext_lazy("That has changed"),
    413: gettext_lazy("That is too large"),
    429: gettext_lazy("Too many tries"),
    500: gettext_lazy("Something went wrong"),
    503: gettext_lazy("Back in a moment"),
}


def status_of(error: RuleError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def true_cause(request: HttpRequest, error: Exception) -> Exception:
    """A request whose player has gone can fail anywhere, in any way. Each failure is `Vanished`."""
    can_ask = not (isinstance(error, DATABASE_OUTAGE) or connection.needs_rollback)
    return Vanished() if can_ask and vanishing.caller_has_vanished(request) else error


def error_response(
    request: HttpRequest, status: int, code: str, detail: str, *, with_player: bool = True
) -> HttpResponse:
    """Without `with_player`, the page's header asks nothing of the request or the database."""
    response: HttpResponse
    if request.path.startswith("/api/v1/"):
        response = JsonResponse({"code": code, "detail": detail}, status=status)
    else:
        context: dict[str, Any] = {"status": status, "heading": _HEADINGS[status], "detail": detail}
        if not with_player:
            context["this_site"] = site.last_known()
        page = render_to_string("error.html", context, request if with_player else None)
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response


class RuleErrorMiddleware(MiddlewareMixin):
    """Lets a page call the rules and leave their refusals to this."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        error = true_cause(request, error)
        if isinstance(error, Vanished):
            return _player_changed(request)
        if isinstance(error, RuleError):
            return error_response(request, status_of(error), error.code, error.detail)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's own 405 is a blank page.
        if response.status_code == 405 and not response.content:
            if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
                # A form's address, reached by a sign-in that returned to it or by a restored tab.
                messages.info(
                    request, _("Nothing was changed just now. You can carry on from here.")
                )
                return redirect(page_above(request.path))
            allowed = response["Allow"]
            detail = _("This address does not take %(method)s requests.") % {
                "method": request.method
            }
            response = error_response(request, 405, "method_not_allowed", detail)
            response["Allow"] = allowed
        return response


def _player_changed(request: HttpRequest) -> HttpResponse:
    error = Vanished()
    return error_response(request, status_of(error), error.code, error.detail, with_player=False)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Another tab signed in or out, which ends the session that this request wanted to save.
    if isinstance(exception, SessionInterrupted):
        return _player_changed(request)
    if isinstance(exception, DisallowedHost):
        detail = (
            "The site does not go by this name. Its owner can add it to TOKENFLIP_ALLOWED_HOSTS."
        )
    elif isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        detail = _("The request has too many fields.")
    else:
        detail = _("The request could not be understood.")
    return error_response(request, 400, "bad_request", detail, with_player=False)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "permission_denied", _("Your account may not do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # The middleware does this only for an address that has a view.
    use_language_of_account(request)
    return error_response(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DATABASE_OUTAGE):
        return unavailable(request)
    detail = _("The fault is ours. Please try again.")
    return error_response(request, 500, "server_error", detail, with_player=False)


def unavailable(request: HttpRequest) -> HttpResponse:
    detail = _(
        "The site cannot reach its database just now. Your moves are safe. Try again shortly."
    )
    response = error_response(request, 503, "unavailable", detail, with_player=False)
    response["Retry-After"] = "5"
    return response
