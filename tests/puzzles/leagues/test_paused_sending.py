"""A restored copy reaches nobody outside, until a flag or the desk resumes it."""

import pytest
from django.core import mail
from django.core.management import call_command

from puzzles.accounts import outgoing_mail
from puzzles.accounts.tasks import send_mail
from puzzles.core import outside
from puzzles.leagues.chat import webhooks
from puzzles.leagues.tasks import post_to_chats
from tests.desk import Desk, make_staff
from tests.factories import NOON, make_player
from tests.league_factories import make_league
from tokenflip_site.backups import saving


@pytest.fixture
def owing(transactional_db, clock, settings, tmp_path, chat):
    """A backup of a site that owes one post and one mail."""
    settings.MAIL_ENABLED = True
    ada = make_player("ada", email="ada@example.org")
    league = make_league(ada)
    webhooks.connect(ada, league.pk, chat.like_slack, "https://flip.test/", NOON)
    webhooks.request_test(ada, league.pk, NOON)
    outgoing_mail.request_reset(ada.email, "https://flip.test/", "", NOON)
    saving.back_up(tmp_path / "site.backup", NOON)
    return tmp_path / "site.backup"


def sent_by_a_worker(chat):
    post_to_chats()
    send_mail()
    return len(chat.requests), len(mail.outbox)


def test_nothing_goes_out_until_an_admin_resumes_it(owing, chat, client, capsys):
    call_command("restore", owing, "--overwrite")
    assert "--resume-sending" in capsys.readouterr().out
    assert sent_by_a_worker(chat) == (0, 0)
    assert client.get("/healthz").json()["sending"] == "paused"

    curator = Desk(make_staff())
    assert "Sending is paused" in curator.client.get("/admin/").text
    assert curator.post("resume_sending").status_code == 403
    admin = Desk(make_player("root", is_staff=True, is_superuser=True))
    assert "Resume sending" in admin.client.get("/admin/").text
    admin.post("resume_sending")
    assert "Sending is paused" not in admin.client.get("/admin/").text
    assert sent_by_a_worker(chat) == (1, 1)


def test_the_flag_resumes_it_even_for_a_backup_of_a_paused_copy(owing, chat):
    outside.pause(NOON)
    saving.back_up(owing, NOON)
    call_command("restore", owing, "--overwrite", "--resume-sending")
    assert sent_by_a_worker(chat) == (1, 1)
