"""A Celery broker in a folder, for sites without Redis."""

import logging
import os
import uuid
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads

from tokenflip_site.job_messages import plain_job

logger = logging.getLogger(__name__)


class Channel(filesystem.Channel):  # type: ignore[misc]
    # Without fanout, kombu keeps no routing files for processes to race over.
    supports_fanout = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The folder is listed again only when these run out, so a backlog drains in linear time.
        self._listed: defaultdict[str, deque[Path]] = defaultdict(deque)

    def get_table(self, exchange: str) -> Any:
        return self.state.exchanges[exchange]["table"]

    def _put(self, queue: str, payload: Any, **options: Any) -> None:
        name = (plain_job(payload) or str(uuid.uuid4())).replace(".", "-")
        message = Path(self.data_folder_out, f"{name}.{queue}.msg")
        if message.exists():
            return
        # kombu writes in place, so a worker can read half a message. A rename is atomic.
        draft = message.with_name(f"{uuid.uuid4()}.draft")
        try:
            draft.write_text(dumps(payload))
            draft.rename(message)
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str) -> Any:
        listed = self._listed[queue]
        if not listed:
            listed.extend(file for _, file in _oldest_first(self.data_folder_in, queue))
        while listed:
            # If the file has gone, another worker has the message.
            with suppress(FileNotFoundError):
                if message := _take(listed.popleft()):
                    return message
        raise Empty

    def waiting_since(self, queue: str) -> float | None:
        waiting = _oldest_first(self.data_folder_in, queue)
        return waiting[0][0] / 1e9 if waiting else None


def _oldest_first(folder: str, queue: str) -> list[tuple[int, Path]]:
    """Each message, after the time in nanoseconds when it was queued."""
    found, ending = [], f".{queue}.msg"
    for name in os.listdir(folder):  # noqa: PTH208 (ten times a second, so no Path for each)
        if name.endswith(ending):
            with suppress(FileNotFoundError):
                file = Path(folder, name)
                found.append((file.stat().st_mtime_ns, file))
    return sorted(found)


def _take(file: Path) -> Any:
    with suppress(ValueError):
        match message := loads(file.read_text()):
            case {"body": _, "properties": {"delivery_tag": _}}:
                file.unlink()
                return message
    # A power cut can leave a file empty. The database still records the work that is owed.
    logger.warning("%s is not a message. It is set aside.", file.name)
    file.rename(file.with_suffix(".unreadable"))
    return None


class Transport(filesystem.Transport):  # type: ignore[misc]
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> Any:
        # An idle worker notices a request to stop only between waits, and Celery's last 2 s.
        return super().drain_events(connection, min(timeout or 0.2, 0.2))
