"""Oversized, deeply nested and broken bodies, refused before any work is spent on them."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from puzzles.web.errors import error_response

# Room for the longest board that the lab reads: 32×32, with a flip shape for every cell.
MAX_BYTES = 320 * 1024
MAX_BYTES_BY_ROUTE = {"admin:puzzles_import": 12 * 1024 * 1024}
MAX_DEPTH = 16
_SURROGATE = re.compile("[\\ud800-\\udfff]")


class BodyLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        limit = MAX_BYTES
        if route in MAX_BYTES_BY_ROUTE and request.user.is_staff:
            limit = MAX_BYTES_BY_ROUTE[route]
        if _length(request, limit) <= limit:
            return None
        detail = gettext("The request is larger than the limit of %(size)s. Nothing was changed.")
        return error_response(request, 413, "too_large", detail % {"size": in_words(limit)})


def in_words(size: int) -> str:
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB"


def _length(request: HttpRequest, limit: int) -> int:
    meta = request.META
    if meta.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in meta:
        try:
            return int(meta.get("CONTENT_LENGTH", ""))
        except ValueError:
            return 0  # as Django reads it
    if not meta.get("wsgi.input_terminated"):
        return 0
    # A chunked body states no length, and Django would take it for an empty one.
    body = meta["wsgi.input"].read(limit + 1)
    request._stream = BytesIO(body)
    meta["CONTENT_LENGTH"] = str(len(body))
    return len(body)


class ShallowJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise _too_deep() from None
        level: list[Any] = [data]
        for _ in range(MAX_DEPTH + 1):
            if any(isinstance(item, str) and _SURROGATE.search(item) for item in level):
                detail = gettext(
                    "The JSON holds half of a surrogate pair, which is not a character."
                )
                raise ParseError(detail, "invalid")
            containers = [item for item in level if isinstance(item, dict | list)]
            if not containers:
                return data
            level = [
                inner
                for item in containers
                for inner in ([*item, *item.values()] if isinstance(item, dict) else item)
            ]
        raise _too_deep()


def _too_deep() -> ParseError:
    detail = gettext("The JSON is nested more than %(depth)s levels deep.")
    return ParseError(detail % {"depth": MAX_DEPTH}, "too_deep")
