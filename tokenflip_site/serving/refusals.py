"""The answers that the event loop gives by itself, with no thread and no database."""

from wsgiref.types import WSGIEnvironment

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.handlers.wsgi import get_path_info
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from puzzles.web import errors
from puzzles.web.language import language_of_browser, stays_english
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
    request.path = request.path_info = get_path_info(environ)
    request.META, request.COOKIES = environ, parse_cookie(environ.get("HTTP_COOKIE", ""))
    language = settings.LANGUAGE_CODE if stays_english(request) else language_of_browser(request)
    with translation.override(language):
        response = refusal.page(request)
    response["Content-Language"] = language
    # No middleware has run, and this policy also keeps the page out of frames.
    CSPMiddleware(refusal.page).process_response(request, response)
    return response
