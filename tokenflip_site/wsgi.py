import os
import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import Error
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tokenflip_site.settings")

# Where a server that has already looked up the request's route may leave it.
ROUTE_KEY = "tokenflip.route"
_ODD_CHARSET = re.compile(r';\s*charset(?!="?(?:utf-8|iso-8859-1)"?\s*(?:;|$))[^;]*', re.IGNORECASE)
# Presses are most of a busy site's requests, and these do nothing for one but cost time.
_FOR_PAGES = {
    "tokenflip_site.front_page.FrontPageMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "puzzles.web.account_cookie.AccountCookieMiddleware",
    "puzzles.reminders.views.VisitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
}


class _Handler(WSGIHandler):
    def resolve_request(self, request: Any) -> Any:
        request.resolver_match = request.META.get(ROUTE_KEY)
        return request.resolver_match or super().resolve_request(request)


def _handler_without(middleware: set[str]) -> _Handler:
    usual = settings.MIDDLEWARE
    # A handler takes its middleware from the settings alone, as it is made.
    settings.MIDDLEWARE = [name for name in usual if name not in middleware]
    try:
        return _Handler()
    finally:
        settings.MIDDLEWARE = usual


django.setup(set_prefix=False)
_django, _presses = _Handler(), _handler_without(_FOR_PAGES)
# Loads every view now, so that a fault stops start-up and the first visitor does not wait.
reverse("today")
_zones = import_module("puzzles.core.zones")


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django takes any codec's name for a charset, and one such as hex fails before any middleware.
    if content_type := environ.get("CONTENT_TYPE"):
        environ["CONTENT_TYPE"] = _ODD_CHARSET.sub("", content_type)
    # Not at import, since a process must start, and serve files, while the database is away.
    if not environ["PATH_INFO"].startswith(settings.STATIC_URL):
        with suppress(Error):
            _zones.adopt_once()
    route = environ.get(ROUTE_KEY)
    is_press = route and route.view_name == "api:presses" and environ["REQUEST_METHOD"] == "POST"
    return (_presses if is_press else _django)(environ, start_response)
