"""What the site says while it has no database."""

import logging
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from psycopg_pool import PoolTimeout

from puzzles.core.pauses import RetryPause
from puzzles.web.errors import DATABASE_OUTAGE, unavailable
from tokenflip_site.health import healthz

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0


class DatabaseOutageMiddleware(MiddlewareMixin):
    @cached_property
    def pause(self) -> RetryPause:
        return RetryPause(PAUSE_SECONDS)

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        # If each queued request waited for a connection in turn, the last would wait minutes.
        if self.pause.is_on and view is not healthz:
            return unavailable(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DATABASE_OUTAGE):
            return None
        if isinstance(error.__cause__, PoolTimeout):
            self.pause.begin()
        logger.error("The database failed: %s", str(error).partition("\n")[0])
        return unavailable(request)
