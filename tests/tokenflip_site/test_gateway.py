"""The event loop's side of serving, around a stand-in for Django that can be held up."""

import asyncio
import json
import threading
from io import BytesIO
from ipaddress import ip_network
from pathlib import Path
from uuid import UUID

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from puzzles.web import long_files
from puzzles.web.limits import pools
from puzzles.web.limits.bodies import MAX_BYTES
from puzzles.web.streams import Event, EventStream
from tokenflip_site.proxy import ProxyMiddleware
from tokenflip_site.serving import reading, routing, threads
from tokenflip_site.serving.gateway import PIECE_BYTES, Gateway

SOLVE, PRESS = "/api/v1/solve/", f"/api/v1/attempts/{UUID(int=1)}/presses/"


class Echo:
    """Answers with the body. Searches wait until `go` is set."""

    def __init__(self):
        self.go, self.seen = threading.Event(), []

    def __call__(self, environ, start_response):
        self.seen.append(environ)
        if environ["PATH_INFO"] == SOLVE:
            assert self.go.wait(60)
        start_response("200 OK", [])
        return HttpResponse(environ["wsgi.input"].read())


@pytest.fixture
def django(monkeypatch):
    monkeypatch.setattr("tokenflip_site.serving.watchdog._database_answers", lambda: True)
    # Closing a response would otherwise touch the database.
    monkeypatch.setattr(HttpResponse, "close", lambda self: None)
    django = Echo()
    yield django
    django.go.set()


async def ask(gateway, path, *chunks, headers=None, query=b"", then=None):
    """After its chunks the client falls silent, or sends `then`."""
    headers = headers or {"content-length": sum(map(len, chunks))}
    waiting, sent = [{"type": "http.request", "body": c, "more_body": True} for c in chunks], []
    if then:
        waiting.append({"type": then})
    elif headers.get("content-length") == sum(map(len, chunks)):
        waiting.append({"type": "http.request"})

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path}
    scope["query_string"] = query
    scope["headers"] = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    await gateway(scope, receive, send)
    return sent and (sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"])


@pytest.mark.parametrize(
    ("method", "path", "pool"),
    [
        ("POST", PRESS, pools.PRESSES),
        ("GET", "/", pools.PAGES),
        ("GET", "/no-such-page/", pools.PAGES),
        ("GET", "/accounts/signup/", pools.PAGES),
        ("POST", "/accounts/signup/", pools.PASSWORDS),
        ("POST", "/admin/login/", pools.PASSWORDS),
        ("POST", SOLVE, pools.SEARCHES),
        ("POST", "/api/v1/practice/", pools.BOARDS),
        ("POST", PRESS.replace("presses", "hint"), pools.BOARDS),
        ("GET", "/admin/", pools.DESK),
        ("GET", "/accounts/data/", pools.DESK),
        ("GET", "/healthz", pools.HEALTH),
        ("GET", "/static/tokenflip/icon.svg", pools.FILES),
    ],
)
def test_each_kind_of_request_has_its_pool(method, path, pool):
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "wsgi.input": BytesIO()}
    assert routing.route_of(environ).pool is pool


def test_a_full_pool_refuses_at_once_and_holds_up_no_other(django):
    async def scene():
        gateway = Gateway(django)
        admitted = [asyncio.create_task(ask(gateway, SOLVE)) for _ in range(pools.SEARCHES.room)]
        await asyncio.sleep(0)
        status, headers, body = await ask(gateway, SOLVE)
        assert (status, headers[b"Retry-After"], json.loads(body)["code"]) == (503, b"2", "busy")
        assert (await ask(gateway, PRESS, b"one ", b"press"))[2] == b"one press"
        django.go.set()
        assert {answer[0] for answer in await asyncio.gather(*admitted)} == {200}
        assert (await ask(gateway, SOLVE))[0] == 200

    asyncio.run(scene())


def test_a_request_that_queues_too_long_is_never_run(django, monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 0.01)

    async def scene():
        gateway = Gateway(django)
        running = asyncio.create_task(ask(gateway, SOLVE))
        while not django.seen:
            await asyncio.sleep(0)
        monkeypatch.setattr(threads, "QUEUE_SECONDS", 0)
        assert (await ask(gateway, SOLVE))[0] == 503
        django.go.set()
        assert (await running)[0] == 200

    asyncio.run(scene())
    assert len(django.seen) == 1


def test_a_stalled_form_gets_a_page(django, monkeypatch):
    monkeypatch.setattr(reading, "DEADLINE_SECONDS", 0)
    asking = ask(Gateway(django), "/accounts/login/", b"a", headers={"content-length": 2})
    status, headers, body = asyncio.run(asking)
    assert (status, django.seen) == (408, [])
    assert b"<h1>That took too long</h1>" in body
    assert b"default-src 'self'" in headers[b"Content-Security-Policy"]


@pytest.mark.parametrize("ending", ["http.disconnect", "http.request"])
def test_half_a_body_never_reaches_django(django, ending):
    asking = ask(Gateway(django), PRESS, b"a", headers={"content-length": 2}, then=ending)
    assert (asyncio.run(asking), django.seen) == ([], [])


def test_reading_stops_at_the_limit_and_django_is_told_the_length(django):
    gateway = Gateway(django)
    assert asyncio.run(ask(gateway, PRESS, b"a", headers={"content-length": 10**12}))[2] == b""
    endless = [b"a" * MAX_BYTES, b"a", b"never read"]
    asyncio.run(ask(gateway, PRESS, *endless, headers={"transfer-encoding": "chunked"}))
    assert [int(seen["CONTENT_LENGTH"]) for seen in django.seen] == [10**12, MAX_BYTES + 1]


def test_large_bodies_share_a_budget_that_presses_do_not_need(django, monkeypatch):
    large = b"a" * 2 * reading.SMALL_BYTES
    monkeypatch.setattr(reading, "SHARED_BYTES", len(large))

    async def scene():
        gateway = Gateway(django)
        holding = asyncio.create_task(ask(gateway, SOLVE, large))
        await asyncio.sleep(0)
        assert (await ask(gateway, PRESS, large))[0] == 503
        assert (await ask(gateway, PRESS, b"small"))[0] == 200
        django.go.set()
        await holding
        assert (await ask(gateway, PRESS, large))[0] == 200

    asyncio.run(scene())


def test_a_raw_query_is_passed_on_and_a_header_with_underscores_is_not(django):
    headers = {"content-length": 0, "x-forwarded-for": "127.0.9.1", "x_forwarded_for": "127.0.9.2"}
    asyncio.run(ask(Gateway(django), PRESS, headers=headers, query="q=é".encode()))
    (seen,) = django.seen
    assert (seen["HTTP_X_FORWARDED_FOR"], seen["QUERY_STRING"]) == ("127.0.9.1", "q=Ã©")


@pytest.mark.usefixtures("django")
def test_one_address_has_a_share_of_the_streams_even_behind_a_proxy(settings, monkeypatch):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    monkeypatch.setattr(EventStream, "close", lambda self: None)

    async def silence():
        yield await asyncio.Future()

    def streaming(environ, start_response):
        start_response("200 OK", [])
        view = ProxyMiddleware(lambda _: EventStream(Event("race", 1), silence))
        return view(WSGIRequest(environ))

    gateway, listening = Gateway(streaming), []

    async def stays_open(address):
        sent = asyncio.Queue()
        scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/"}
        scope |= {"query_string": b"", "client": ("127.0.0.1", 1), "server": ("localhost", 80)}
        scope["headers"] = [(b"x-forwarded-for", address.encode())]
        request = asyncio.Queue()
        request.put_nowait({"type": "http.request"})
        listening.append(asyncio.create_task(gateway(scope, request.get, sent.put)))
        _, first = await sent.get(), await sent.get()
        assert b"event: race" in first["body"]
        return first.get("more_body", False)

    async def scene():
        share = gateway.share_of_streams
        assert share > 200
        opened = [await stays_open(f"2001:db8::{number}") for number in range(share + 1)]
        assert opened == [True] * share + [False]
        assert await stays_open("127.0.9.9")
        listening[0].cancel()
        await asyncio.wait(listening[:1])
        assert await stays_open("2001:db8::1")

    asyncio.run(scene())


def test_the_manual_states_the_pools():
    manual = (Path(__file__).parents[2] / "docs/operators/serving.md").read_text()
    for pool in pools.ALL:
        assert f"| {pool.name} | {pool.threads} | {pool.room:,} |" in manual
    assert f"at most {pools.DATABASE_CONNECTIONS} PostgreSQL connections" in manual


def test_a_long_file_is_sent_piece_by_piece(django, monkeypatch):
    monkeypatch.setattr(long_files.LongFile, "close", lambda self: self.file_to_stream.close())

    def download(environ, start_response):
        start_response("200 OK", [])
        return long_files.response_of(["x" * PIECE_BYTES] * 5, "text/plain")

    _, _, first_piece = asyncio.run(ask(Gateway(download), "/accounts/data/"))
    assert first_piece == b"x" * PIECE_BYTES
