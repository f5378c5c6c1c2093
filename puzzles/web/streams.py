"""Server-sent events. An ordinary view checks who is asking, and returns an `EventStream`.

The view's thread and database connection are then given back, and the events are awaited on the
event loop. There, nothing may block: use the database through `read`.
"""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from functools import cached_property
from gzip import compress
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db import close_old_connections
from django.http import StreamingHttpResponse

from puzzles.web.shared_gzip import SharedGzip

T = TypeVar("T")

# Proxies drop a connection that says nothing for a minute or so.
HEARTBEAT_SECONDS = 15.0
_RECONNECT = b"retry: 1000\n\n"
_reader = ThreadPoolExecutor(1, "streams")


@dataclass(frozen=True)
class Event:
    """Encoded once, however many streams send it."""

    name: str
    data: Any

    @cached_property
    def encoded(self) -> bytes:
        data = json.dumps(self.data, cls=DjangoJSONEncoder, separators=(",", ":"))
        return f"event: {self.name}\ndata: {data}\n\n".encode()


class EventStream(StreamingHttpResponse):
    """Sends `first`, then each event of `later`, which is closed when the client leaves.

    A WSGI server sends `first` alone, and so does one that has no room for another stream. The
    browser then asks again, so make it the whole state.
    """

    def __init__(
        self, first: Event, later: Callable[[], AsyncGenerator[Event, None]], *, gzip: bool = False
    ) -> None:
        self.first, self.later, self.is_gzip = first, later, gzip
        headers = {
            "Cache-Control": "no-store",
            # Neither the middleware's gzip nor nginx may hold events back.
            "Content-Encoding": "gzip" if gzip else "identity",
            "X-Accel-Buffering": "no",
        }
        super().__init__(self._opening(), content_type="text/event-stream", headers=headers)

    def _opening(self) -> Iterator[bytes]:
        yield self.first_alone()

    def first_alone(self) -> bytes:
        opening = _RECONNECT + self.first.encoded
        return compress(opening) if self.is_gzip else opening

    def encoded(self) -> AsyncGenerator[bytes, None]:
        return self._gzipped() if self.is_gzip else self._plain()

    async def _gzipped(self) -> AsyncGenerator[bytes, None]:
        gzip = SharedGzip()
        async with aclosing(self._plain()) as parts:
            async for part in parts:
                yield gzip.pack(part)
        yield gzip.end()

    async def _plain(self) -> AsyncGenerator[bytes, None]:
        yield _RECONNECT + self.first.encoded
        # A stream can last for hours, and each has a first event of its own.
        del self.first
        async with aclosing(self.later()) as events:
            # In a task, because a timeout that cancelled the wait would end the generator.
            coming = asyncio.ensure_future(anext(events, None))
            try:
                while True:
                    await asyncio.wait([coming], timeout=HEARTBEAT_SECONDS)
                    if not coming.done():
                        yield b":\n\n"
                    elif event := coming.result():
                        yield event.encoded
                        coming = asyncio.ensure_future(anext(events, None))
                    else:
                        return
            finally:
                coming.cancel()
                await asyncio.wait([coming])


async def read(query: Callable[[], T]) -> T:
    """Run a quick query for a stream, in the one thread that all streams share."""

    def run() -> T:
        try:
            return query()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_reader, run)
