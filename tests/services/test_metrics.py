"""/metrics on a real server with two web processes."""

from contextlib import ExitStack, closing

import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.services.racing import Stream, host_a_race
from tests.services.site import Site, alive, wait_for
from tests.services.visitor import Visitor, solution_of

TOKEN = "a-token-for-prometheus"
# Each request is a new connection, which either process may take.
FRESH = {"Connection": "close"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("metrics"), TOKENFLIP_METRICS_TOKEN=TOKEN)
    with site.web_alone("--workers", "2"):
        yield site


def scrape(site):
    answer = requests.get(f"{site.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    answer.raise_for_status()
    return answer.text


def total(site, name, **labels):
    values = [
        sample.value
        for family in text_string_to_metric_families(scrape(site))
        for sample in family.samples
        if sample.name == f"tokenflip_{name}" and labels.items() <= sample.labels.items()
    ]
    return sum(values) if values else None


def test_requests_are_added_up_across_processes_under_labels_that_name_nobody(site):
    for number in range(40):
        requests.get(f"{site.url}/players/{7_654_321 + number}/")
        requests.get(f"{site.url}/marigold-{number}/")
    requests.request("MARIGOLD", site.url)
    assert len(list(site.data.glob("metrics/*/histogram_*.db"))) == 2
    assert total(site, "requests_total", route="profile", method="GET", status="404") == 40
    assert total(site, "request_seconds_count", route="unknown") == 40
    assert total(site, "request_seconds_sum", route="unknown") > 0
    assert total(site, "requests_total", route="today", method="other") == 1
    assert "marigold" not in scrape(site).lower()
    assert "/players/" not in scrape(site)


def test_a_press_counts_once_however_it_is_sent(site):
    before = total(site, "presses_total")
    player = Visitor(site, **FRESH)
    attempt = player.start()
    cells = solution_of(attempt)
    for sent in (cells[:2], cells[:2], cells, cells):
        assert player.press(attempt, sent).ok
    assert not player.press(attempt, [999]).ok
    assert total(site, "presses_total") == before + len(cells)


def test_a_killed_process_keeps_its_counts_and_loses_its_streams(site):
    race = host_a_race(Visitor(site), "ada")
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(Stream(Visitor(site), race))) for _ in range(6)]
        assert total(site, "open_streams") == 6
        streams[0].close()
        wait_for(lambda: total(site, "open_streams") == 5, "the stream to close", 20)
        pages = total(site, "requests_total", route="today")
        killed = [site.child("granian"), *site.child("granian").children()]
        site.kill("granian")
        wait_for(lambda: not alive(killed) and site.health(), "a new web server")
        assert total(site, "open_streams") == 0
        assert total(site, "requests_total", route="today") == pages >= 7


def test_a_restart_counts_from_nothing_even_after_sigkill(site):
    Visitor(site)
    family = [psutil.Process(site.process.pid), *site.descendants()]
    site.process.kill()
    site.process.wait()
    wait_for(lambda: not alive(family), "every process to go")
    site.web_alone()
    assert total(site, "requests_total", route="today") is None
    assert total(site, "presses_total") == 0
    site.stop()
    assert list(site.data.glob("metrics/*")) == []
