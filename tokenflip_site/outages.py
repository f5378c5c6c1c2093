"""What the site says while its database is away, full or read-only."""

import logging
import sqlite3
import sys
from functools import cached_property
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from psycopg.errors import DiskFull, ReadOnlySqlTransaction
from psycopg_pool import PoolTimeout

from puzzles.core.pauses import RetryPause
from puzzles.web import errors
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import pool_of

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
_PAUSE = "tokenflip.outage_pause"

# A small write can still fit where a press did not, so the health check asks this too.
recently_full = RetryPause(5.0)


def is_outage(error: BaseException) -> bool:
    return isinstance(error, errors.DATABASE_OUTAGE) or _is_read_only(error)


def note_failure(error: BaseException) -> None:
    logger.error("The database failed: %s", str(error).partition("\n")[0])
    cause = error.__cause__
    if isinstance(cause, DiskFull) or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        recently_full.begin()
    if _is_read_only(error) and connection.connection:
        # After a failover it would stay read-only for good. The pool replaces one that is closed.
        connection.connection.close()


def _is_read_only(error: BaseException) -> bool:
    return isinstance(error.__cause__, ReadOnlySqlTransaction)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what fails in a middleware, as a session can."""
    if (error := sys.exception()) and is_outage(error):
        return _answer_outage(request, error)
    return errors.server_error(request)


def _answer_outage(request: HttpRequest, error: BaseException) -> HttpResponse:
    if isinstance(error.__cause__, PoolTimeout) and _PAUSE in request.META:
        request.META[_PAUSE].begin()
    note_failure(error)
    return errors.unavailable(request)


class DatabaseOutageMiddleware(MiddlewareMixin):
    @cached_property
    def pause(self) -> RetryPause:
        return RetryPause(PAUSE_SECONDS)

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        request.META[_PAUSE] = self.pause
        # If each queued request waited for a connection in turn, the last would wait minutes.
        if self.pause.is_on and pool_of(view, writes=False) is not pools.HEALTH:
            return errors.unavailable(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer_outage(request, error) if is_outage(error) else None
