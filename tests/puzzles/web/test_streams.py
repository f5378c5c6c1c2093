import asyncio

from puzzles.web import streams
from puzzles.web.streams import Event, EventStream

FIRST = b'retry: 1000\n\nevent: lobby\ndata: {"name":"two\\nlines"}\n\n'


def test_a_quiet_stream_has_a_heartbeat_and_loses_no_event(monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.001)

    async def scene():
        started = asyncio.Event()

        async def later():
            await started.wait()
            yield Event("start", 1)

        sent = EventStream(Event("lobby", {"name": "two\nlines"}), later).encoded()
        assert [await anext(sent) for _ in range(3)] == [FIRST, b":\n\n", b":\n\n"]
        started.set()
        return [part async for part in sent if part != b":\n\n"]

    assert asyncio.run(scene()) == [b"event: start\ndata: 1\n\n"]


def test_under_wsgi_it_ends_after_the_first_event():
    assert list(EventStream(Event("lobby", {"name": "two\nlines"}), None)) == [FIRST]
