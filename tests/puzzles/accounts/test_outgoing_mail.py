"""The worker's side of a password reset, against a real mail server."""

import re
import socket
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.utils import timezone

from puzzles.accounts import outgoing_mail, recovery, tasks
from puzzles.models.mail import ResetRequest
from tests import mail_server
from tests.api_client import Api
from tests.factories import make_player

pytestmark = [
    pytest.mark.usefixtures("db", "clock"),
    # aiosmtpd's notice about an attribute that it sets itself.
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]

ADA, NOBODY = "ada@example.org", "nobody@example.org"


@pytest.fixture
def stopped(settings, monkeypatch, tmp_path):
    """The site is set up for this server, which is not running yet."""
    server = mail_server.MailServer()
    server.authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    settings.MAIL_ENABLED = settings.EMAIL_USE_TLS = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", server.port, 10
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = mail_server.USER, mail_server.PASSWORD
    make_player("ada", email=ADA)
    return server


@pytest.fixture
def server(stopped):
    with stopped.running():
        yield stopped


def ask(email=ADA, browser=None):
    return (browser or Api()).post("account/password-reset/", {"email": email}).status_code


def failure():
    return outgoing_mail.failure(timezone.now())


@pytest.mark.parametrize("starttls", [True, False])
def test_only_the_worker_sends_and_no_link_is_stored(stopped, settings, starttls):
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starttls, not starttls
    with stopped.running(starttls=starttls):
        assert ask() == ask() == 204
        assert stopped.inbox == []
        stored = serializers.serialize(
            "json", [*ResetRequest.objects.all(), *Session.objects.all()]
        )
        tasks.send_mail()
        tasks.send_mail()
    (mail,) = stopped.inbox
    assert mail["To"] == ADA
    link = re.search(r"http\S+", mail.get_content())[0]
    assert recovery.owner_of_link(link).username == "ada"
    assert link.split("/")[-2] not in stored
    assert not ResetRequest.objects.exists()


@pytest.mark.parametrize(
    ("command", "reply", "reason"),
    [
        ("MAIL", "553 That sender is not yours", "code 553"),
        ("RCPT", f"554 5.7.1 <{ADA}>: Relay access denied", "code 554"),
        ("DATA", "451 Try later", "code 451"),
        ("DATA", "hang", "does not answer"),
    ],
)
def test_a_refused_mail_is_reported_and_sent_later(
    server, settings, clock, caplog, command, reply, reason
):
    server.replies[command] = reply
    settings.EMAIL_TIMEOUT = 1 if reply == "hang" else 10
    ask()
    tasks.send_mail()
    assert reason in failure()
    assert ADA not in failure() + "".join(
        it.message for it in caplog.records if "puzzles" in it.name
    )

    server.replies.clear()
    settings.EMAIL_TIMEOUT = 10
    ask(NOBODY)
    tasks.send_mail()
    tasks.send_mail()
    assert (server.inbox, bool(failure())) == ([], True)
    clock.shift(outgoing_mail.FIRST_PAUSE)
    tasks.send_mail()
    assert (len(server.inbox), failure()) == (1, None)


@pytest.mark.parametrize("email", [ADA, NOBODY])
def test_a_server_that_is_down_or_silent_shows_for_any_address(stopped, settings, clock, email):
    assert ask(email) == 204
    tasks.send_mail()
    assert "cannot be reached" in failure()
    clock.shift(outgoing_mail.LONGEST_PAUSE)
    settings.EMAIL_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", stopped.port)):
        tasks.send_mail()
    assert ResetRequest.objects.get().tries == 2

    clock.shift(outgoing_mail.LONGEST_PAUSE)
    settings.EMAIL_TIMEOUT = 10
    with stopped.running():
        tasks.send_mail()
    assert (len(stopped.inbox), failure()) == (email == ADA, None)


@pytest.mark.parametrize("password", ["wrong", "pässword"])
def test_a_bad_password_is_named(server, settings, password):
    settings.EMAIL_HOST_PASSWORD = password
    ask()
    tasks.send_mail()
    assert "user name and password" in failure()


def test_no_mail_goes_to_a_server_with_an_unknown_certificate(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    ask()
    tasks.send_mail()
    assert "certificate" in failure()
    assert server.inbox == []


@pytest.mark.parametrize(("reply", "retried"), [("550 5.1.1 Unknown", False), ("450 Busy", True)])
def test_a_refused_recipient_gives_no_account_away(server, reply, retried):
    server.replies["RCPT"] = reply
    for email in (ADA, NOBODY):
        assert ask(email) == 204
        tasks.send_mail()
        assert failure() is None
    assert ResetRequest.objects.exists() == retried


def test_tries_while_mail_fails_do_not_use_up_the_limit(stopped):
    browser = Api()
    for _ in range(8):
        assert ask(browser=browser) == 204
        tasks.send_mail()
    with stopped.running():
        ask(browser=browser)
        tasks.send_mail()
    assert [ask(browser=browser) for _ in range(5)] == [204] * 4 + [429]


def test_a_request_is_forgotten_after_a_day_and_the_fault_is_not(stopped, clock):
    ask()
    tasks.send_mail()
    clock.shift(timedelta(days=1, seconds=1))
    tasks.send_mail()
    assert not ResetRequest.objects.exists()
    assert failure()


def test_mail_outlives_a_worker_that_dies_while_sending(server, clock, monkeypatch):
    ask()
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "reset_mail", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.send_mail()
    assert not outgoing_mail.send_next(timezone.now())
    clock.shift(timedelta(minutes=10))
    assert "no worker" in failure()
    tasks.send_mail()
    assert (len(server.inbox), failure()) == (1, None)


def test_a_request_left_from_when_mail_was_on_is_not_sent(server, settings):
    ask()
    settings.MAIL_ENABLED = False
    tasks.send_mail()
    assert server.inbox == []
