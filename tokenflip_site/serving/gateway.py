"""The event loop does all the waiting. Django gets a thread only for a request that is whole."""

import asyncio
import resource
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from io import BytesIO
from typing import IO, Any, NamedTuple, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.wsgi import build_environ
from django.conf import settings

from puzzles.web import long_files
from puzzles.web.limits import pools, rates
from puzzles.web.streams import EventStream
from tokenflip_site.serving import refusals, routing
from tokenflip_site.serving.reading import BodyReader, ClientLeft, Message, Receive, Send
from tokenflip_site.serving.threads import Threads
from tokenflip_site.wsgi import ROUTE_KEY

PIECE_BYTES = 256 * 1024
MAX_STREAMS = 2000
# Two full races in one school, with their projectors.
MAX_STREAMS_AT_AN_ADDRESS = 500


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    events: AsyncGenerator[bytes, None] | None = None
    # Sent as the whole response when this process has no room for another stream.
    first_event: Callable[[], bytes] = bytes
    # In place of a body that may be long.
    file: IO[bytes] | None = None


class Gateway:
    """An ASGI application for HTTP, around a WSGI one."""

    def __init__(self, django: WSGIApplication) -> None:
        self.django = django
        self.bodies = BodyReader()
        self.threads = Threads()
        # Half the connections at most, so that whoever has a stream can also play.
        open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        self.room_for_streams = min(MAX_STREAMS, open_files // 2 - 100)
        self.share_of_streams = min(MAX_STREAMS_AT_AN_ADDRESS, self.room_for_streams // 2)
        self.streams_by_address: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = _environ(scope)
        try:
            answer = await self._answer(environ, receive)
        except ClientLeft:
            return
        headers = [
            (name.encode(), value.strip().encode("latin1")) for name, value in answer.headers
        ]
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        body = answer.body
        if answer.file:
            with answer.file as file:
                file.seek(0)
                while piece := file.read(PIECE_BYTES):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
        elif answer.events:
            # By now the middleware has put the client's address in place of a proxy's.
            address = rates.one_address(environ.get("REMOTE_ADDR", ""))
            if self._has_room_for_a_stream(address):
                with self._counting_a_stream(address):
                    await _stream(answer.events, receive, send)
            else:
                body = answer.first_event()
        await send({"type": "http.response.body", "body": body})

    def _has_room_for_a_stream(self, address: str) -> bool:
        has_its_share = self.streams_by_address[address] >= self.share_of_streams
        return self.room_for_streams > 0 and not (settings.RATE_LIMITS and has_its_share)

    @contextmanager
    def _counting_a_stream(self, address: str) -> Iterator[None]:
        self.room_for_streams -= 1
        self.streams_by_address[address] += 1
        try:
            yield
        finally:
            self.room_for_streams += 1
            self.streams_by_address[address] -= 1
            if not self.streams_by_address[address]:
                del self.streams_by_address[address]

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        route = routing.route_of(environ)
        environ[ROUTE_KEY] = route.match
        try:
            async with self.bodies.read(environ, receive, route.max_bytes) as body:
                environ["wsgi.input"] = BytesIO(body)
                return await self.threads.run(route.pool, lambda: _call(self.django, environ))
        except refusals.Refusal as refusal:
            response = refusals.response_to(environ, refusal, is_health=route.pool is pools.HEALTH)
            return Answer(response.status_code, list(response.items()), response.content)


def _environ(scope: Message) -> WSGIEnvironment:
    # WSGI would take X_Forwarded_For, which a proxy passes on untouched, for X-Forwarded-For.
    headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    # a2wsgi takes only ASCII for a query, though a client can send more.
    plain: Any = scope | {"headers": headers, "query_string": b""}
    environ = cast(WSGIEnvironment, build_environ(plain, cast(Any, BytesIO())))
    environ["QUERY_STRING"] = scope["query_string"].decode("latin1")
    return environ


def _call(django: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    """Takes the whole response at once, so that a slow reader holds no thread."""
    started: list[Any] = []
    response: Any = django(environ, cast(Any, lambda *start: started.extend(start)))
    try:
        status, headers = int(started[0][:3]), started[1]
        if environ["REQUEST_METHOD"] == "HEAD":
            return Answer(status, headers, b"")
        if isinstance(response, EventStream):
            return Answer(status, headers, b"", response.encoded(), response.first_alone)
        if isinstance(response, long_files.LongFile):
            return Answer(status, headers, b"", file=long_files.spooled(response))
        return Answer(status, headers, b"".join(response))
    finally:
        # This gives back the database connection, so it belongs in the thread that used it.
        response.close()


async def _stream(events: AsyncGenerator[bytes, None], receive: Receive, send: Send) -> None:
    """Until the events run out, or the client leaves."""

    async def send_all() -> None:
        async with aclosing(events):
            async for event in events:
                await send({"type": "http.response.body", "body": event, "more_body": True})

    async def wait_for_client_to_leave() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        sending.cancel()

    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send_all())
        watching = tasks.create_task(wait_for_client_to_leave())
        sending.add_done_callback(lambda _: watching.cancel())
