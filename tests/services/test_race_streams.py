"""A race's stream from a real web server behind nginx, with no worker and no Redis."""

import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import requests

from tests.services.racing import Stream, has, host_a_race, join
from tests.services.servers import Nginx
from tests.services.site import MANAGE, Site, wait_for
from tests.services.visitor import Visitor, solution_of

DEPLOYMENT = (Path(__file__).parents[2] / "docs/operators/deployment.md").read_text()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """As the manual sets it up behind a proxy, and with files for 20 streams."""
    (exports,) = re.findall(r"export (TOKENFLIP_HTTPS=.*)", DEPLOYMENT)
    few_files = ("/bin/sh", "-c", 'ulimit -n 240; exec "$@"', "sh", sys.executable, MANAGE)
    variables = dict(pair.split("=") for pair in exports.split())
    site = Site(tmp_path_factory.mktemp("streams"), few_files, **variables)
    yield site.start(role="web")
    site.stop()


@pytest.fixture(scope="module")
def visit(site):
    server, main = re.findall(r"```nginx\n(.*?)```", DEPLOYMENT, re.DOTALL)
    with Nginx(main, server, site) as nginx, pytest.MonkeyPatch.context() as patch:
        patch.setenv("REQUESTS_CA_BUNDLE", nginx.authority)
        yield lambda: Visitor(nginx, Origin=nginx.url)


@pytest.mark.parametrize(("query", "encoding"), [("", "identity"), ("?gzip=1", "gzip")])
def test_the_stream_flows_through_the_documented_nginx(visit, query, encoding):
    race = host_a_race(visit(), encoding)
    with closing(Stream(visit(), race, query)) as stream:
        assert stream.answer.headers["Server"].startswith("nginx")
        assert stream.answer.headers["Content-Encoding"] == encoding
        for nickname in ("Otter", "Heron"):
            join(visit(), race, nickname)
            assert stream.until(has(nickname))


def test_past_the_cap_a_stream_is_one_event_and_play_goes_on(visit):
    race, onlooker = host_a_race(visit(), "crowded"), visit()
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(Stream(onlooker, race))) for _ in range(22)]
        join(visit(), race, "Otter")
        assert has("Otter")(next(streams[0].races))
        assert streams[-1].first["state"] == "waiting"
        assert list(streams[-1].races) == []

    def is_held():
        with closing(Stream(onlooker, race)) as stream:
            join(visit(), race, f"Late {len(stream.first['standings'])}")
            return next(stream.races, None)

    wait_for(is_held, "the closed streams' room to be given back")


def test_a_killed_server_loses_nothing_and_the_clock_alone_ends_the_race(site, visit):
    host = visit()
    race = host_a_race(host, "unlucky", seconds=10)
    otter = join(visit(), race, "Otter")
    join(visit(), race, "Heron")
    with closing(Stream(host, race)) as stream:
        host.post(f"{race}start/").raise_for_status()
        started = stream.until(lambda race: race["state"] == "playing")
        first, second = otter.get(race).json()["run"]["attempts"]
        otter.press(first, solution_of(first)).raise_for_status()
        otter.press(second, solution_of(second)[:1]).raise_for_status()
        site.kill("granian")
        with pytest.raises((requests.RequestException, StopIteration)):
            stream.until(lambda race: False)
    wait_for(lambda: host.get(race).ok, "the web server to come back")

    with closing(Stream(host, race)) as stream:
        last = stream.first if stream.first["final"] else stream.until(lambda race: race["final"])
    assert (last["state"], last["ends_at"]) == ("ended", started["ends_at"])
    table = [(row["player"], row["points"]) for row in last["standings"]]
    assert table == [("Otter", 100), ("Heron", 0)]
    assert otter.get(race).json()["run"]["attempts"][1]["presses"] == solution_of(second)[:1]
