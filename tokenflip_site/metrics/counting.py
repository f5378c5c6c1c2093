"""Counts requests, presses and streams in each web process."""

import errno
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import cache
from http import HTTPMethod
from typing import Any

from django.conf import settings
from prometheus_client import Counter, Gauge, Histogram

from puzzles.play.attempts import presses_saved
from tokenflip_site.serving import routing
from tokenflip_site.serving.reading import Message, Receive, Send

_SPARE_BYTES = 1024 * 1024
_REQUESTS = Counter(
    "tokenflip_requests", "Requests answered.", ["route", "method", "status"], registry=None
)
_SECONDS = Histogram(
    "tokenflip_request_seconds",
    "Time until the answer began, with any wait for a thread.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=None,
)


class Counting:
    """Wraps the gateway, so it also sees the refusals that never reach Django."""

    def __init__(self, gateway: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self.gateway = gateway
        presses_saved.connect(_count_presses)
        # So that both read 0 before the first press or stream.
        with suppress(OSError):
            _presses()
            _streams()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def count_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                with suppress(OSError):
                    _count_request(scope, message["status"], time.perf_counter() - began)
                    if (b"Content-Type", b"text/event-stream") in message["headers"]:
                        until_closed.enter_context(_streams().track_inprogress())
            await send(message)

        with ExitStack() as until_closed:
            await self.gateway(scope, receive, count_and_send)


def _count_request(scope: Message, status: int, seconds: float) -> None:
    # Both labels come from fixed lists, whatever a client sends.
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    counter, histogram = _series(routing.name_of(scope["path"]), method, status)
    counter.inc()
    histogram.observe(seconds)


def _count_presses(count: int, **_: Any) -> None:
    with suppress(OSError):
        _presses().inc(count)


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    _require_room()
    return _REQUESTS.labels(route, method, status), _SECONDS.labels(route)


@cache
def _presses() -> Counter:
    _require_room()
    return Counter("tokenflip_presses", "Presses saved.", registry=None)


@cache
def _streams() -> Gauge:
    _require_room()
    return Gauge(
        "tokenflip_open_streams", "Open event streams.", multiprocess_mode="livesum", registry=None
    )


def _require_room() -> None:
    """A new series grows a mapped file, which on a full disk would kill the process by SIGBUS."""
    if shutil.disk_usage(settings.DATA_DIR).free < _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "No room for a new series.")
