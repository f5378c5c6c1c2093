"""Logs that hold no secrets. Invitations and reset links are secrets inside addresses."""

import logging
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

logger = logging.getLogger(__name__)

_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+@")
_REFERER = re.compile(r"(Referer checking failed - \w+://[^\s/]+)\S*")
# Shorter parts of an address are words such as "week", which would garble a traceback.
_SHORTEST_SECRET = 8


class SecretFreeFormatter(logging.Formatter):
    """Names a request by its route, as /attempts/<uuid:attempt_id>/, and masks passwords."""

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        secrets = [settings.SECRET_KEY]
        if isinstance(request, HttpRequest):
            route, parts = route_and_parts(request)
            secrets += [part for part in parts if len(part) >= _SHORTEST_SECRET]
            record = logging.makeLogRecord(vars(record))
            if isinstance(record.args, tuple):
                # Django escapes a path before it logs one.
                paths = (request.path, request.path.encode("unicode_escape").decode())
                record.args = tuple(route if arg in paths else arg for arg in record.args)
        line = _REFERER.sub(r"\1", _URL_PASSWORD.sub(r"\1***@", super().format(record)))
        for secret in secrets:
            line = line.replace(secret, "***")
        return line


def route_and_parts(request: HttpRequest) -> tuple[str, list[str]]:
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "(no such route)", []
    return f"/{match.route}", [part for part in match.kwargs.values() if isinstance(part, str)]


class NameOurSetting(logging.Filter):
    """Django's advice names its own setting, which an operator sets through ours."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = record.getMessage().replace(" ALLOWED_HOSTS", " TOKENFLIP_ALLOWED_HOSTS")
        record.args = ()
        return True


class FirstLineOnly(logging.Filter):
    """For a bad host name or a lost broker, where a traceback adds nothing."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = record.getMessage().partition("\n")[0]
        record.args, record.exc_info = (), None
        return True


class NoTracebackForAnOutage(logging.Filter):
    """The cause of a 503 has been logged in one line already."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == 503:
            record.exc_info = None
        return True


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.LOG_REQUESTS:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self.get_response(request)
        logger.info(
            "%s %s %s %.0f ms",
            *(request.method, request.path, response.status_code),
            1000 * (time.perf_counter() - began),
            extra={"request": request},
        )
        return response
