"""Tells a database that is frozen from a site that is only busy.

A frozen server keeps its connections open, so no query to it ever times out.
"""

import logging
import threading
import time

from django.db import Error, connection

logger = logging.getLogger(__name__)

SILENCE_SECONDS = 3.0
_RETRY_SECONDS = 0.5


class Watchdog:
    def __init__(self) -> None:
        self._asking = False
        self._asked_at = float("-inf")
        self._has_warned = False

    def ask(self) -> None:
        """Put a question to the database, unless one is open or has just been answered."""
        if not self._asking and time.monotonic() - self._asked_at > _RETRY_SECONDS:
            self._asked_at, self._asking, self._has_warned = time.monotonic(), True, False
            threading.Thread(target=self._ask_until_answered, name="watchdog", daemon=True).start()

    @property
    def is_silent(self) -> bool:
        is_silent = self._asking and time.monotonic() - self._asked_at > SILENCE_SECONDS
        if is_silent and not self._has_warned:
            self._has_warned = True
            logger.error("The database does not answer. Refusing requests until it does.")
        return is_silent

    def _ask_until_answered(self) -> None:
        try:
            while not _database_answers():
                time.sleep(_RETRY_SECONDS)
        finally:
            self._asking = False


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    finally:
        connection.close()
    return True
