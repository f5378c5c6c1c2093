"""The folder in which the processes of one web server keep their counts."""

import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

# prometheus-client reads this when it is imported.
_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def kept_for(host: str, port: int) -> Iterator[None]:
    """The counts start from nothing, and outlast any web process that dies."""
    if not settings.METRICS_TOKEN:
        yield
        return
    # Servers may share a data folder, and Prometheus asks each for its own counts.
    folder = settings.DATA_DIR / "metrics" / f"{socket.gethostname()}-{host}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ[_VARIABLE] = str(folder)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def in_use() -> Path | None:
    """None when metrics are off, or the site runs under some other server."""
    name = os.environ.get(_VARIABLE)
    return Path(name) if name and settings.METRICS_TOKEN else None
