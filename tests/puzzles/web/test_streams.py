import asyncio
import gzip
import zlib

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


def test_each_gzipped_event_can_be_read_as_it_arrives_and_the_whole_is_sound():
    async def later():
        for count in (1, 2):
            yield Event("message", ["otter"] * 100 * count)

    async def parts(**options):
        stream = EventStream(Event("lobby", {"name": "two\nlines"}), later, **options)
        return [part async for part in stream.encoded()]

    plain, packed = asyncio.run(parts()), asyncio.run(parts(gzip=True))
    reader = zlib.decompressobj(wbits=31)
    assert [reader.decompress(part) for part in packed] == [*plain, b""]
    assert reader.eof
    assert len(packed[2]) < len(plain[2]) / 10
    alone = EventStream(Event("lobby", {"name": "two\nlines"}), None, gzip=True)
    assert gzip.decompress(b"".join(alone)) == FIRST
