import asyncio
from contextlib import aclosing

import pytest
from django.db import OperationalError

from puzzles.web import broadcasts, streams
from puzzles.web.broadcasts import Broadcast, Reading


class Scoreboards:
    """Things to follow, each a number that grows."""

    def __init__(self):
        self.scores, self.looks, self.described, self.is_down = {1: 0, 2: 0}, [], [], False
        self.audiences = {}
        self.broadcast = Broadcast(self.look)

    def look(self, keys):
        self.looks.append(sorted(keys))
        if self.is_down:
            raise OperationalError
        return {key: self.reading(key) for key in keys if key in self.scores}

    def reading(self, key):
        score = self.scores[key]
        return Reading(
            (score,), lambda: self.described.append(key) or score, self.audiences.get(key)
        )

    def follow(self, key):
        """What comes after the first event."""
        return self.broadcast.stream(key, self.reading(key)).later()

    async def looked_again(self):
        wanted = len(self.looks) + 2
        while len(self.looks) < wanted:
            await asyncio.sleep(0)


@pytest.fixture
def boards(monkeypatch):
    monkeypatch.setattr(broadcasts, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(broadcasts, "PAUSE_AFTER_FAILURE_SECONDS", 0.001)
    monkeypatch.setattr(broadcasts, "REPEAT_SECONDS", 3600)
    monkeypatch.setattr(streams, "close_old_connections", lambda: None)
    return Scoreboards()


def play(scene):
    return asyncio.run(asyncio.wait_for(scene(), 60))


def test_one_look_and_one_event_serve_every_listener(boards):
    async def scene():
        listeners = [boards.follow(key) for key in [1] * 50 + [2]]
        boards.described.clear()
        coming = [asyncio.ensure_future(anext(listener)) for listener in listeners]
        await boards.looked_again()
        boards.scores[1] = 5
        events = await asyncio.gather(*coming[:50])
        await boards.looked_again()
        assert not coming[50].done()
        return events

    events = play(scene)
    assert (events[0].data, len(set(map(id, events))), boards.described) == (5, 1, [1])
    assert set(map(tuple, boards.looks)) == {(1, 2)}


def test_a_slow_listener_holds_up_nobody_and_then_gets_the_latest_alone(boards):
    async def scene():
        slow, quick = boards.follow(1), boards.follow(1)
        boards.scores[1] = 1
        assert (await anext(slow)).data == 1
        assert (await anext(quick)).data == 1
        for score in (2, 3, 4):
            boards.scores[1] = score
            assert (await anext(quick)).data == score
        assert (await anext(slow)).data == 4

    play(scene)


def test_a_listener_misses_no_change_and_never_goes_back_whenever_it_arrives(boards):
    async def scene():
        overtaken = boards.follow(1)
        boards.scores[1] = 1
        early = asyncio.ensure_future(anext(boards.follow(1)))
        await boards.looked_again()
        assert (await anext(overtaken)).data == 1
        await early
        boards.scores[1] = 2
        ahead = asyncio.ensure_future(anext(boards.follow(1)))
        boards.scores[1] = 3
        assert (await ahead).data == 3

    play(scene)


def test_a_quiet_thing_is_repeated(boards, monkeypatch):
    monkeypatch.setattr(broadcasts, "REPEAT_SECONDS", 0.001)

    async def scene():
        listener = boards.follow(1)
        return [(await anext(listener)).data for _ in range(2)]

    assert play(scene) == [0, 0]


def test_streams_outlast_the_database_and_end_with_their_thing(boards):
    async def scene():
        listener = boards.follow(1)
        boards.is_down, boards.scores[1] = True, 1
        coming = asyncio.ensure_future(anext(listener))
        await boards.looked_again()
        boards.is_down = False
        assert (await coming).data == 1
        del boards.scores[1]
        assert await anext(listener, "ended") == "ended"

    play(scene)


def test_nothing_is_read_once_the_last_listener_leaves(boards):
    async def scene():
        this = asyncio.current_task()
        for score in (1, 2):
            async with aclosing(boards.follow(1)) as listener:
                boards.scores[1] = score
                assert (await anext(listener)).data == score
            _, running = await asyncio.wait(asyncio.all_tasks() - {this}, timeout=60)
            assert not running

    asyncio.run(scene())


def test_a_stream_ends_when_its_audience_changes_and_a_new_one_carries_on(boards):
    async def scene():
        old, other = (asyncio.ensure_future(anext(boards.follow(key), None)) for key in (1, 2))
        await boards.looked_again()
        boards.audiences[1], boards.scores[1] = "fewer", 1
        assert await old is None
        new = boards.follow(1)
        boards.scores[1] = 2
        assert (await anext(new)).data == 2
        assert not other.done()

    play(scene)
