"""One browser's requests to a real site."""

import requests

from solver import Board, solve

# Not the factories' constant, because benchmarks use this module without Django.
PASSWORD = "correct-horse-battery"
# It passes every check that comes before the body is read, and then stops.
HALF_A_REQUEST = (
    "POST /api/v1/solve/ HTTP/1.1\r\nHost: localhost\r\n"
    f"Cookie: csrftoken={'a' * 32}\r\nX-CSRFToken: {'a' * 32}\r\n"
    "Content-Type: application/json\r\nContent-Length: 50\r\n\r\n{"
).encode()


class Visitor:
    timeout = 60

    def __init__(self, site, **headers):
        self.url = site.url
        self.session = requests.Session()
        self.session.headers.update(headers)
        self.get("/").raise_for_status()

    def get(self, path):
        return self.session.get(self.url + path, timeout=self.timeout)

    def post(self, path, headers=None, **body):
        return self.session.post(
            self.url + path,
            headers={"X-CSRFToken": self.session.cookies["csrftoken"], **(headers or {})},
            allow_redirects=False,
            timeout=self.timeout,
            **body,
        )

    def sign_up(self, name, **fields):
        fields |= {"username": name, "password1": PASSWORD, "keep_guest_play": "on"}
        return self.post("/accounts/signup/", data=fields)

    def sign_in(self, name, password=PASSWORD):
        return self.post("/accounts/login/", data={"login": name, "password": password})

    def today(self):
        return f"/api/v1/daily/{self.get('/api/v1/daily/').json()['date']}/"

    def start(self):
        return self.post(f"{self.today()}attempt/").json()

    def press(self, attempt, cells, offset=0):
        body = {"offset": offset, "cells": cells}
        return self.post(f"/api/v1/attempts/{attempt['id']}/presses/", json=body)


def solution_of(attempt):
    return list(solve(Board.parse("/".join(attempt["board"]), wrap=attempt["wrap"])).cells)
