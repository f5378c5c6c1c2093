"""Sends the state of a thing, such as a race, to all who follow it.

Each web process looks in the database a few times a second, in one query for everything that is
followed. So no writer has to announce a change, and none is missed, whoever or whatever made it.
"""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from puzzles.web import streams
from puzzles.web.errors import DATABASE_OUTAGE
from puzzles.web.streams import Event, EventStream

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
# A script cannot hear the heartbeat, so this is how it tells a quiet stream from a dead one.
REPEAT_SECONDS = 10.0
PAUSE_AFTER_FAILURE_SECONDS = 2.0


class Reading(NamedTuple):
    # Grows with every change.
    progress: tuple[int, ...]
    # The costly part, called only when there is something to send.
    describe: Callable[[], Any]
    # Changes when someone may have lost the right to follow. Streams then end, and ask afresh.
    audience: object = None

    def event(self) -> Event:
        return Event("message", self.describe())


@dataclass
class _Channel:
    """Keeps the latest event alone, so a slow listener skips those that it has no time for."""

    progress: tuple[int, ...]
    audience: object
    event: Event | None = None
    sent_at: float = field(default_factory=time.monotonic)
    listeners: int = 0
    is_gone: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def is_due(self, reading: Reading) -> bool:
        return reading.progress > self.progress or time.monotonic() >= self.sent_at + REPEAT_SECONDS

    def announce(self) -> None:
        self.sent_at = time.monotonic()
        self.news.set()
        self.news.clear()


class Broadcast:
    def __init__(self, look: Callable[[Collection[int]], Mapping[int, Reading]]) -> None:
        """`look` reads the things with these keys, and leaves out any that has gone."""
        self._look = look
        self._channels: dict[int, _Channel] = {}
        self._watching: asyncio.Task[None] | None = None

    def stream(self, key: int, first: Reading, *, gzip: bool = False) -> EventStream:
        later = partial(self._follow, key, first.progress, first.audience)
        return EventStream(first.event(), later, gzip=gzip)

    async def _follow(
        self, key: int, progress: tuple[int, ...], audience: object
    ) -> AsyncGenerator[Event, None]:
        channel = self._channels.setdefault(key, _Channel(progress, audience))
        channel.listeners += 1
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        if progress < channel.progress and channel.event is None:
            # Others came later than this listener's first event was read, and yet got here first.
            channel.progress = progress
        seen = channel.event if channel.progress <= progress else None
        try:
            while not channel.is_gone and channel.audience == audience:
                if channel.event is None or channel.event is seen:
                    await channel.news.wait()
                    continue
                seen = channel.event
                # A reading that was under way as this listener came can be older than its first.
                if channel.progress >= progress:
                    yield seen
        finally:
            channel.listeners -= 1
            if not channel.listeners:
                del self._channels[key]

    async def _watch(self) -> None:
        while self._channels:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self._send_changes()
            except Exception as error:
                trace = not isinstance(error, DATABASE_OUTAGE)
                logger.error("Streams are waiting: %s", type(error).__name__, exc_info=trace)
                await asyncio.sleep(PAUSE_AFTER_FAILURE_SECONDS)

    async def _send_changes(self) -> None:
        channels = dict(self._channels)
        readings, events = await streams.read(lambda: self._read(channels))
        for key, channel in channels.items():
            if (reading := readings.get(key)) is None:
                channel.is_gone = True
                channel.announce()
            elif reading.audience != channel.audience:
                channel.audience = reading.audience
                channel.announce()
            elif key in events:
                channel.event, channel.progress = events[key], reading.progress
                channel.announce()

    def _read(
        self, channels: Mapping[int, _Channel]
    ) -> tuple[Mapping[int, Reading], dict[int, Event]]:
        """All in one trip to the thread, since on a busy server each trip waits its turn."""
        readings = self._look(channels)
        due = (key for key, reading in readings.items() if channels[key].is_due(reading))
        return readings, {key: readings[key].event() for key in due}
