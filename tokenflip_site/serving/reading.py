"""Reads a request's body on the event loop, under a size limit and a deadline."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from wsgiref.types import WSGIEnvironment

from tokenflip_site.serving.refusals import Busy, Stalled

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

DEADLINE_SECONDS = 10.0
# Each time that this many bytes arrive, the deadline moves on a second.
SLOWEST_BYTES_A_SECOND = 16 * 1024
# Large bodies share this much memory. Small ones, such as presses, never wait for it.
SHARED_BYTES = 64 * 1024 * 1024
SMALL_BYTES = 16 * 1024


class ClientLeft(Exception):
    pass


class BodyReader:
    def __init__(self) -> None:
        self._shared_in_use = 0

    @asynccontextmanager
    async def read(
        self, environ: WSGIEnvironment, receive: Receive, limit: int
    ) -> AsyncIterator[bytearray]:
        """The body, counted against the shared memory until the block ends.

        Of one that is too large, little or nothing is read. Django sees its length, and refuses it.
        """
        body, shared = bytearray(), 0
        is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
        stated = int(environ.get("CONTENT_LENGTH", 0))
        wanted = limit + 1 if is_chunked else stated if stated <= limit else 0
        has_more = True
        deadline = asyncio.get_running_loop().time() + DEADLINE_SECONDS
        try:
            while has_more and len(body) < wanted:
                message = await _next(receive, deadline + len(body) / SLOWEST_BYTES_A_SECOND)
                body += message.get("body", b"")
                has_more = message.get("more_body", False)
                if len(body) > SMALL_BYTES:
                    self._shared_in_use += len(body) - shared
                    shared = len(body)
                    if self._shared_in_use > SHARED_BYTES:
                        raise Busy
            if is_chunked:
                environ["CONTENT_LENGTH"] = str(len(body))
            elif len(body) < wanted:
                raise ClientLeft
            yield body
        finally:
            self._shared_in_use -= shared


async def _next(receive: Receive, deadline: float) -> Message:
    try:
        async with asyncio.timeout_at(deadline):
            message = await receive()
    except TimeoutError:
        raise Stalled from None
    if message["type"] == "http.disconnect":
        raise ClientLeft
    return message
