"""Slow clients, slow requests and a full disk, against a real web server on SQLite."""

import json
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
import requests

from tests.services.site import MANAGE, Site, wait_for
from tests.services.visitor import HALF_A_REQUEST, Visitor

FEW_FILES = ("/bin/sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", sys.executable, MANAGE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("stalls"), "tests.services.streaming_settings"
    site = Site(folder, FEW_FILES, DJANGO_SETTINGS_MODULE=settings)
    yield site.start(role="web")
    site.stop()


@pytest.fixture(scope="module")
def stalled(site):
    """Opened first and read last, so that the other tests run while the deadline passes."""
    with ExitStack() as stack:
        address = ("127.0.0.1", site.port)
        clients = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(300)]
        for client in clients:
            client.sendall(HALF_A_REQUEST)
        yield clients


def test_play_goes_on_behind_more_stalled_bodies_than_the_shell_allowed_files(site, stalled):
    visitor = Visitor(site)
    assert visitor.press(visitor.start(), [0]).json()["presses"] == [0]
    assert visitor.get("/static/tokenflip/icon.svg").ok
    assert visitor.get("/healthz").ok


def test_a_press_overtakes_sign_ups_and_hard_deals(site):
    player, crowd = Visitor(site), [Visitor(site) for _ in range(26)]
    attempt = player.start()
    order = {"width": 7, "height": 7, "difficulty": "expert"}
    with ThreadPoolExecutor(len(crowd)) as pool:
        deals = [pool.submit(one.post, "/api/v1/practice/", json=order) for one in crowd[20:]]
        sign_ups = [pool.submit(one.sign_up, f"pupil {n}") for n, one in enumerate(crowd[:20])]
        next(as_completed(sign_ups))
        assert player.press(attempt, [0]).ok
        assert sum(sign_up.done() for sign_up in sign_ups) < 15
    assert {sign_up.result().status_code for sign_up in sign_ups} == {302}
    assert {deal.result().status_code for deal in deals} == {200}


def test_streams_hold_no_thread_and_end_when_their_clients_leave(site):
    def next_count(stream):
        return next(int(line[5:]) for line in stream if line.startswith(b"data:"))

    with ExitStack() as stack:
        streams = []
        for _ in range(20):
            client = stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, 60)))
            client.request("GET", "/stream/", headers={"Accept-Encoding": "gzip"})
            streams.append(stack.enter_context(client.getresponse()))
        (before,) = set(map(next_count, streams))
        visitor = Visitor(site)
        visitor.start()
        assert set(map(next_count, streams)) == {before + 1}
        assert visitor.get("/listeners/").json() == 20
    wait_for(lambda: visitor.get("/listeners/").json() == 0, "the streams to end", 10)
    assert "Traceback" not in site.output


def test_the_schema_can_be_asked_for_twice_at_once(site):
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(requests.get, [f"{site.url}/api/schema/?format=json"] * 2)
    assert one.json()["paths"] == other.json()["paths"] != {}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_a_full_disk_is_reported_and_left_behind(site):
    visitor = Visitor(site)
    attempt = visitor.start()

    def limit_file_size(size):
        for process in site.descendants():
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_file_size(0)
    try:
        refused = visitor.press(attempt, [0])
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        # Nothing but the session is written here.
        assert visitor.post(f"{visitor.today()}attempt/").status_code == 503
        wait_for(lambda: site.health()["status"] == "down", "health to notice", 10)
    finally:
        limit_file_size(resource.RLIM_INFINITY)
    assert visitor.press(attempt, [0]).json()["presses"] == [0]
    wait_for(lambda: site.health()["database"] == "ok", "health to recover", 10)


def test_each_stalled_body_is_refused_and_closed_at_its_deadline(stalled):
    for client in stalled:
        with client.makefile("rb") as answer:
            head, _, body = answer.read().partition(b"\r\n\r\n")
        assert (head.split()[1], json.loads(body)["code"]) == (b"408", "too_slow")


def is_web_process(process):
    """Not the supervisor's shell or multiprocessing's helper, which have one thread each."""
    with suppress(psutil.NoSuchProcess):
        return process.num_threads() > 1
    return False


def test_on_ipv6_one_of_two_web_processes_serves_on_when_the_other_is_killed(site):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This computer has no IPv6.")
    pair = Site(site.data.parent)
    pair.log, pair.url = pair.data / "pair.log", f"http://[::1]:{pair.port}"
    pair.start("--host", "::1", "--workers", "2", role="web")
    try:
        master = pair.child("granian")

        def workers():
            return [one for one in master.children() if is_web_process(one)]

        wait_for(lambda: len(workers()) == 2, "both web processes", 30)
        killed, spared = workers()
        killed.kill()
        wait_for(lambda: killed not in workers() and len(workers()) == 2, "a new web process", 30)
        assert spared in workers()
        visitor = Visitor(pair)
        assert visitor.press(visitor.start(), [0]).ok
        assert "Restarting" not in pair.output
    finally:
        pair.stop()
