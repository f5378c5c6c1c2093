"""Making, joining and following a race on a real site."""

import json


class Stream:
    def __init__(self, visitor, race, query=""):
        self.answer = visitor.session.get(
            f"{visitor.url}{race}events/{query}",
            headers={"Accept": "text/event-stream"},
            stream=True,
            timeout=60,
        )
        self.answer.raise_for_status()
        lines = self.answer.iter_lines(chunk_size=1)
        self.races = (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))
        self.first = next(self.races)

    def until(self, condition):
        # An unchanged race is repeated, so a change that never came would keep this for ever.
        return next(race for _, race in zip(range(12), self.races, strict=False) if condition(race))

    def close(self):
        self.answer.close()


def host_a_race(host, name, seconds=600):
    """The race's path."""
    assert host.sign_up(name).status_code == 302
    order = {"count": 2, "difficulty": "easy", "seconds": seconds}
    return f"/api/v1/races/{host.post('/api/v1/races/', json=order).json()['code']}/"


def join(visitor, race, nickname):
    visitor.post(f"{race}join/", json={"nickname": nickname}).raise_for_status()
    return visitor


def has(nickname):
    return lambda race: nickname in [row["player"] for row in race["standings"]]
