"""What is measured of one running site."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests

from benchmarks.load.wrk import cpu_seconds
from tests.services.visitor import HALF_A_REQUEST, Visitor

SIGN_UPS, SEARCHES, STALLED_BODIES = 20, 6, 200
# Par 15, the most that a 5×5 board needs.
SEARCH = {"board": "bbbbb/bbbbb/bbbbb/bbbbb/bbbbb", "method": "bfs"}


class Player(Visitor):
    def begin(self):
        self.attempt, self.pressed = self.start(), 0

    def press_next(self):
        # Cells 0 and 1 alone never solve a daily.
        self.press(self.attempt, [self.pressed % 2], self.pressed).raise_for_status()
        self.pressed += 1


class Subject:
    def __init__(self, site, server):
        self.site, self.server = site, server
        self.accounts = []

    def worst_press_in_a_rush(self):
        """Seconds. The accounts that sign up are kept for the other measures."""
        player = Player(self.site)
        player.begin()
        pupils = [Player(self.site) for _ in range(SIGN_UPS)]
        searchers = [Player(self.site) for _ in range(SEARCHES)]
        worst, first = 0.0, len(self.accounts)
        with ThreadPoolExecutor(SIGN_UPS + SEARCHES) as pool:
            searches = [pool.submit(one.post, "/api/v1/solve/", json=SEARCH) for one in searchers]
            sign_ups = [pool.submit(one.sign_up, f"p{n}x") for n, one in enumerate(pupils, first)]
            while not all(job.done() for job in searches + sign_ups):
                began = time.perf_counter()
                player.press_next()
                worst = max(worst, time.perf_counter() - began)
                time.sleep(0.05)
        assert {job.result().status_code for job in sign_ups} == {302}
        assert {job.result().status_code for job in searches} == {200}
        self.accounts += pupils
        return worst

    def cpu_of_a_press(self, count):
        """The web server's CPU seconds for one press, as the accounts take turns."""
        web = [self.server]
        before = sum(cpu_seconds(web).values())
        for turn in range(count):
            self.accounts[turn % len(self.accounts)].press_next()
        return (sum(cpu_seconds(web).values()) - before) / count

    def behind_stalled_bodies(self):
        """Seconds for a press, then until every stalled client is closed. None is never."""
        with ExitStack() as stack:
            began, address = time.perf_counter(), ("127.0.0.1", self.site.port)
            clients = [
                stack.enter_context(socket.create_connection(address, 15))
                for _ in range(STALLED_BODIES)
            ]
            for client in clients:
                client.sendall(HALF_A_REQUEST)
            time.sleep(0.5)
            player, pressing = self.accounts[0], time.perf_counter()
            player.timeout = 5
            try:
                player.press_next()
            except requests.Timeout:
                return None, None
            press = time.perf_counter() - pressing
            try:
                for client in clients:
                    while client.recv(4096):
                        pass
            except TimeoutError:
                return press, None
            return press, time.perf_counter() - began
