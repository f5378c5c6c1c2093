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


class _Handler(WSGIHandler):
    def resolve_request(self, request: Any) -> Any:
        request.resolver_match = request.META.get(ROUTE_KEY)
        return request.resolver_match or super().resolve_request(request)


django.setup(set_prefix=False)
_django = _Handler()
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
    return _django(environ, start_response)
