"""A simulated racer, who asks of the server what the race's page does, and never slips."""

import asyncio
import time
from bisect import bisect_left
from functools import cache
from math import inf

from benchmarks.races.browser import Browser
from solver import Board, solve

PRESS_SECONDS = 2.0


@cache
def _solution(rows, wrap):
    return list(solve(Board.parse(rows, wrap=wrap)).cells)


async def sleep_until(moment):
    await asyncio.sleep(moment - time.monotonic())


class Racer(Browser):
    def __init__(self, port):
        super().__init__(port)
        self.confirmed = {}
        self.press_seconds = []
        # When each board's last press was due. A late press counts against the update's time.
        self.solved_at = []

    async def join(self, code, nickname):
        race = await self.ask(f"races/{code}/join/", {"nickname": nickname})
        self.id, self.run_path = race["me"]["id"], f"runs/{race['run']['id']}/"

    async def race(self, starts_at, seconds, offset):
        await sleep_until(starts_at)
        run = await self.ask(self.run_path)
        self.first_board_seconds = time.monotonic() - starts_at
        due = max(time.monotonic(), starts_at + PRESS_SECONDS) + offset
        while True:
            attempt = next(each for each in run["attempts"] if each["state"] == "playing")
            cells = _solution("/".join(attempt["board"]), attempt["wrap"])
            for count in range(1, len(cells) + 1):
                if due > starts_at + seconds:
                    return
                await sleep_until(due)
                body = {"offset": 0, "cells": cells[:count]}
                answer = await self.ask(f"attempts/{attempt['id']}/presses/", body)
                self.confirmed[attempt["id"]] = cells[:count]
                self.press_seconds.append(time.monotonic() - due)
                due += PRESS_SECONDS
            self.solved_at.append(due - PRESS_SECONDS)
            run = answer["run"]

    async def lost_presses(self):
        stored = {
            each["id"]: each["presses"] for each in (await self.ask(self.run_path))["attempts"]
        }
        return sum(len(cells) for id_, cells in self.confirmed.items() if stored[id_] != cells)


def percentile(values, share):
    return sorted(values)[round(share * (len(values) - 1))]


def update_delays(racers):
    """For every solve and every listener: from the last press to the event that shows it."""
    events = {id(race): race for one in racers for _, race in one.heard}
    lanes = {
        key: {row["id"]: len(row["lane"]) for row in race["standings"]}
        for key, race in events.items()
    }
    for listener in racers:
        for solver in racers:
            for boards, pressed_at in enumerate(solver.solved_at, 1):
                first = bisect_left(
                    listener.heard, boards, key=lambda e, s=solver: lanes[id(e[1])][s.id]
                )
                is_heard = first < len(listener.heard)
                yield listener.heard[first][0] - pressed_at if is_heard else inf
