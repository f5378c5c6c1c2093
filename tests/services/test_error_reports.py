"""A real site's errors, as a mock of Sentry on loopback receives them."""

import gzip
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
import requests

from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor

NAME, CODE, EMAIL, CLIENT = "marigold", "QX7KPD", "mari@school.test", "203.0.113.77"
WEBHOOK, TOKEN = "https://chat.test/services/T0B0", "tf_9f8e7d6c"


class Sentry(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.envelopes.append(gzip.decompress(body).decode())
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def sentry():
    with ThreadingHTTPServer(("127.0.0.1", 0), Sentry) as server:
        server.envelopes = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def summary(event):
    kinds = [each["type"] for each in event.get("exception", {}).get("values", [])]
    return " ".join(kinds) or event["message"], event.get("transaction")


def test_errors_from_pages_jobs_and_threads_arrive_with_nothing_personal(tmp_path, sentry):
    site = Site(
        tmp_path,
        DJANGO_SETTINGS_MODULE="tests.services.faulty_settings",
        SENTRY_DSN=f"http://key@127.0.0.1:{sentry.server_port}/1",
        TOKENFLIP_TRUSTED_PROXIES="127.0.0.1",
    )

    def events():
        lines = (json.loads(line) for each in sentry.envelopes for line in each.splitlines())
        return {summary(line): line for line in lines if "platform" in line}

    with site:
        assert requests.get(site.url, headers={"Host": "stranger.test"}).status_code == 400
        player = Visitor(site, **{"X-Forwarded-For": CLIENT})
        assert player.sign_up(NAME).status_code == 302
        headers = {"Authorization": f"Bearer {TOKEN}", "Referer": f"{site.url}/{CODE}/"}
        answer = player.post(f"/fail/{CODE}/?to={EMAIL}", headers, data={"webhook": WEBHOOK})
        assert answer.status_code == 500
        wait_for(lambda: len(events()) >= 5, "the reports", 60)
        assert psutil.Process(site.process.pid).num_threads() == 1

    assert events().keys() == {
        ("KeyError ValueError", "/fail/<code>/"),
        ("LookupError", "tests.fail"),
        ("ArithmeticError", None),
        ("Could not use %s", None),
        ("library logged an error.", None),
    }
    (error,) = events()["LookupError", "tests.fail"]["exception"]["values"]
    assert error["stacktrace"]["frames"][-1]["context_line"] == "    raise LookupError(secrets)"
    sent = "".join(sentry.envelopes)
    for secret in (NAME, CODE, EMAIL, CLIENT, WEBHOOK, TOKEN, *player.session.cookies.values()):
        assert secret not in sent
    assert f'"{socket.gethostname()}"' not in sent
    assert WEBHOOK in site.output
