"""The half of the request costs benchmark that runs inside a site's own Django shell."""

import gc
import json
import secrets
import statistics
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

import time_machine
from django.test import Client, RequestFactory
from django.urls import resolve
from django.utils import timezone

from puzzles.daily import schedule
from puzzles.demo import simulation
from puzzles.models import Attempt
from puzzles.players.models import Player
from solver import Board, solve
from tokenflip_site.serving import static_files
from tokenflip_site.wsgi import ROUTE_KEY, application

# A Thursday, so that each division has four days of results.
NOW = datetime(2027, 2, 25, 18, tzinfo=UTC)
PLAYERS, DAYS, ROOM = 300, 25, 50
WARM_UP, ROUNDS = 10, 100
LANGUAGES = ("en", "de", "ja", "ar")


class Caller:
    """A signed-in browser. It calls the WSGI application, since Django's test client adds work."""

    def __init__(self, player):
        client, token = Client(), secrets.token_hex(16)
        client.force_login(player)
        self.factory = RequestFactory(
            SERVER_NAME="localhost",
            HTTP_COOKIE=f"sessionid={client.session.session_key}; csrftoken={token}",
            HTTP_X_CSRFTOKEN=token,
            HTTP_ACCEPT_ENCODING="gzip",
        )

    def ask(self, path, body=None, language="en"):
        """A POST if there is a body. Returns the response and its CPU time in ms."""
        headers = {"Accept-Language": language}
        if body is None:
            request = self.factory.get(path, headers=headers)
        else:
            request = self.factory.post(path, body, "application/json", headers=headers)
        if path.endswith("/presses/"):
            # The server remembers the route of an attempt's presses.
            request.environ[ROUTE_KEY] = resolve(path)
        began = time.process_time()
        response = application(request.environ, lambda *_: None)
        response.close()
        cost = 1000 * (time.process_time() - began)
        assert response.status_code < 300, (path, response.status_code)
        return response, cost

    def api(self, path, body=None, language="en"):
        return self.ask(f"/api/v1/{path}", body, language)[0].data


class Racer(Caller):
    def join(self, code):
        self.run_path = f"runs/{self.api(f'races/{code}/join/', {})['run']['id']}/"

    def solve_a_board(self, language):
        """The CPU times of the first press and of the winning one."""
        attempts = self.api(self.run_path, language=language)["attempts"]
        attempt = next(each for each in attempts if each["state"] == "playing")
        cells = list(solve(Board.parse("/".join(attempt["board"]), wrap=attempt["wrap"])).cells)
        path = f"/api/v1/attempts/{attempt['id']}/presses/"
        _, first = self.ask(path, {"offset": 0, "cells": cells[:1]}, language)
        self.ask(path, {"offset": 0, "cells": cells[:-1]}, language)
        response, winning = self.ask(path, {"offset": 0, "cells": cells}, language)
        assert response.data["state"] == "solved"
        return first, winning


class Costs:
    def __init__(self):
        self.clock = time_machine.travel(NOW).start()
        static_files.collect_if_changed()
        simulation.simulate(PLAYERS, DAYS, NOW, Random(1))
        solves = Attempt.objects.filter(daily=schedule.todays_daily(NOW), ranked=True)
        self.solvers = cycle(
            [(Caller(solve.player), solve.pk) for solve in solves.order_by("player")[:ROOM]]
        )
        self.racers = cycle(self._start_a_race())
        # As in a web process.
        gc.freeze()
        gc.set_threshold(10_000)

    def _start_a_race(self):
        host, *racers = (Racer(player) for player in Player.objects.order_by("pk")[: ROOM + 1])
        code = host.api("races/", {"count": 20, "difficulty": "medium", "seconds": 3600})["code"]
        for racer in racers:
            racer.join(code)
        host.api(f"races/{code}/start/", {})
        self.clock.move_to(timezone.now() + timedelta(seconds=10))
        return racers

    def one_round(self, language="en"):
        """The CPU time of each request, in ms."""
        caller, attempt_id = next(self.solvers)
        # A reader's first page in another language saves it as theirs.
        caller.ask("/about/", language=language)
        press, winning_press = next(self.racers).solve_a_board(language)
        return {
            "baseline": caller.ask("/baseline/", {"offset": 0})[1],
            "press": press,
            "winning press": winning_press,
            "result": caller.ask(f"/attempts/{attempt_id}/result/", language=language)[1],
            "front page": caller.ask("/", language=language)[1],
        }


def measure():
    """Print the median of each request's CPU time, by language. The languages take turns."""
    costs, turns = Costs(), Random(1)
    samples = {language: defaultdict(list) for language in LANGUAGES}
    for _ in range(WARM_UP + ROUNDS):
        for language in turns.sample(LANGUAGES, len(LANGUAGES)):
            for name, cost in costs.one_round(language).items():
                samples[language][name].append(cost)
    medians = {
        language: {name: statistics.median(each[WARM_UP:]) for name, each in by_name.items()}
        for language, by_name in samples.items()
    }
    print(json.dumps(medians))
