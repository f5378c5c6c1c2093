"""A Celery broker in a folder, for sites without Redis."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):  # type: ignore[misc]
    # Without fanout, kombu keeps no routing files for processes to race over.
    supports_fanout = False

    def get_table(self, exchange: str) -> Any:
        return self.state.exchanges[exchange]["table"]

    def _put(self, queue: str, payload: Any, **options: Any) -> None:
        # kombu writes in place, so a worker can read half a message. A rename is atomic.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.draft")
        draft.write_text(dumps(payload))
        draft.rename(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):  # type: ignore[misc]
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> Any:
        # An idle worker notices a request to stop only between waits, and Celery's last 2 s.
        return super().drain_events(connection, min(timeout or 0.2, 0.2))
