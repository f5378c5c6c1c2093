"""The answers that the event loop gives by itself, with no thread and no database."""

from wsgiref.types import WSGIEnvironment

from csp.middleware import CSPMiddleware
from django.core.handlers.wsgi import get_path_info
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from puzzles.web import errors
from tokenflip_site import health


class Refusal(Exception):
    def page(self, request: HttpRequest) -> HttpResponse:
        raise NotImplementedError


class Busy(Refusal):
    def page(self, request: HttpRequest) -> HttpResponse:
        detail = _(
            "The site is very busy just now. Nothing was changed. Try again in a few seconds."
        )
        response = errors.error_response(request, 503, "busy", detail, with_player=False)
        response["Retry-After"] = "2"
        return response


class Stalled(Refusal):
    def page(self, request: HttpRequest) -> HttpResponse:
        detail = _(
            "The request took too long to arrive. Nothing was changed. "
            "Check your connection and try again."
        )
        response = errors.error_response(request, 408, "too_slow", detail, with_player=False)
        response["Connection"] = "close"
        return response


class DatabaseSilent(Refusal):
    def page(self, request: HttpRequest) -> HttpResponse:
        return errors.unavailable(request)


def response_to(environ: WSGIEnvironment, refusal: Refusal, *, is_health: bool) -> HttpResponse:
    if is_health:
        return health.unanswered()
    request = HttpRequest()
    request.path = get_path_info(environ)
    # No middleware has run, and this policy also keeps the page out of frames.
    response = refusal.page(request)
    CSPMiddleware(refusal.page).process_response(request, response)
    return response
