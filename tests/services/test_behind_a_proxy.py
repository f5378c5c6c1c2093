"""Production settings, with the test in the proxy's place and a mail server of its own."""

import email
import email.policy
import re
import socketserver
import threading
import time
from itertools import takewhile

import pytest
import requests

from tests.factories import PASSWORD
from tests.services.site import Site, wait_for

ORIGIN = "https://flip.test"


class MailHandler(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for command in self.rfile:
            if command.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(takewhile(lambda line: line != b".\r\n", self.rfile))
                self.server.inbox.append(email.message_from_bytes(text, policy=email.policy.SMTP))
            self.wfile.write(b"250 ok\r\n")


@pytest.fixture(scope="module")
def mail_server():
    with socketserver.TCPServer(("127.0.0.1", 0), MailHandler) as server:
        server.inbox = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory, mail_server):
    with Site(
        tmp_path_factory.mktemp("proxied"),
        TOKENFLIP_HTTPS="on",
        TOKENFLIP_ALLOWED_HOSTS="flip.test",
        TOKENFLIP_LOG_REQUESTS="on",
        EMAIL_URL=f"smtp://127.0.0.1:{mail_server.server_address[1]}",
    ) as running:
        yield running


class ThroughProxy:
    """A browser on HTTPS, as the site sees it once a proxy has passed its requests on."""

    def __init__(self, site, forwarded_for="127.0.9.1"):
        self.url = site.url
        self.cookies = {}
        self.headers = {
            "Host": "flip.test",
            "Origin": ORIGIN,
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": forwarded_for,
        }
        self.front_page = self.send("GET", "/")

    def send(self, method, path, **fields):
        answer = requests.request(
            method,
            self.url + path,
            data=fields,
            cookies=self.cookies,
            headers=self.headers | {"X-CSRFToken": self.cookies.get("csrftoken", "")},
            allow_redirects=False,
            timeout=60,
        )
        self.cookies |= answer.cookies.get_dict()
        return answer


def test_plain_http_is_sent_to_https_but_for_the_health_check(site):
    ThroughProxy(site)
    plain = requests.get(site.url, headers={"Host": "flip.test"}, allow_redirects=False)
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{ORIGIN}/")
    assert requests.get(f"{site.url}/healthz", allow_redirects=False).status_code == 200


def test_cookies_are_secure_and_forms_are_taken_from_this_origin_alone(site):
    _, browser = ThroughProxy(site), ThroughProxy(site)
    assert browser.front_page.headers["Strict-Transport-Security"] == "max-age=31536000"
    signed_up = browser.send("POST", "/accounts/signup/", username="ada", password1=PASSWORD)
    assert "sessionid" in signed_up.cookies
    assert all(cookie.secure for cookie in [*browser.front_page.cookies, *signed_up.cookies])
    browser.headers["Origin"] = "http://flip.test"
    assert browser.send("POST", "/accounts/logout/").status_code == 403


def test_limits_follow_the_client_and_not_what_it_claims(site):
    def guess(forwarded_for):
        browser = ThroughProxy(site, forwarded_for)
        return browser.send("POST", "/accounts/login/", login="bob", password="x").status_code

    wait_for(lambda: time.time() % 300 < 280, "a window that will not end midway")
    assert [guess(f"127.0.6.{lie}, 127.0.9.2") for lie in range(11)] == [200] * 10 + [429]
    assert guess("127.0.9.3") == 200


def link_in(message):
    return re.search(rf"{ORIGIN}(/accounts/\S+)", message.get_body(["plain"]).get_content())[1]


def test_a_reset_link_is_mailed_and_stays_out_of_the_log(site, mail_server):
    address = "eve@flip.test"
    fields = {"username": "eve", "password1": PASSWORD, "email": address}
    owner, browser = ThroughProxy(site), ThroughProxy(site)
    assert owner.send("POST", "/accounts/signup/", **fields).status_code == 302
    confirmation = link_in(wait_for(lambda: mail_server.inbox, "the confirmation").pop())
    assert owner.send("POST", confirmation).status_code == 302
    browser.send("POST", "/accounts/password/reset/", email=address)
    (message,) = wait_for(lambda: mail_server.inbox, "the mail")
    assert (message["From"], message["To"]) == ("Token Flip <noreply@flip.test>", address)
    path = link_in(message)
    assert browser.send("GET", path).status_code == 302
    assert re.search(r"GET /accounts/password/\S*<\S+ 302", site.output)
    secrets = [
        path.split("/")[-2],
        confirmation.split("/")[-2],
        PASSWORD,
        address,
        *browser.cookies.values(),
    ]
    assert [secret for secret in secrets if secret in site.output] == []
