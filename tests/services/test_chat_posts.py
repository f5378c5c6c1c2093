import pytest

from tests.chat_server import SECRET, ChatServer
from tests.services.site import Site, wait_for

LEAGUE_WITH_A_CLOSED_DAY = """
from datetime import timedelta
from django.utils import timezone
from puzzles.core import days
from puzzles.leagues.chat import webhooks
from tests.factories import make_daily, make_player, play
from tests.league_factories import make_league

ada, open_day = make_player("ada"), days.oldest_open_date(timezone.now())
# Both days, in case another closes while the test runs.
closed = open_day - timedelta(days=1)
for day in (closed, open_day):
    play(ada, make_daily(day), started=days.begins_at(day))
league = make_league(ada, now=days.begins_at(closed))
webhooks.connect(ada, league.pk, {address!r}, "https://flip.test/", days.begins_at(closed))
"""


@pytest.mark.one_database
def test_a_worker_with_no_mail_delivers_a_closed_day_after_being_told_to_wait(tmp_path):
    with ChatServer().running() as chat:
        chat.replies = [(429, {"Retry-After": "1"})]
        site = Site(
            tmp_path, TOKENFLIP_WEBHOOK_HOSTS=chat.host, SSL_CERT_FILE=chat.certificate_file
        )
        site.prepare()
        site.python(LEAGUE_WITH_A_CLOSED_DAY.format(address=chat.like_slack))
        site.start(role="worker")
        try:
            wait_for(lambda: site.query("SELECT 1 FROM puzzles_chatpost WHERE tries > 0"), "a try")
            wait_for(lambda: "asked this site to wait" in site.output, "the refusal")
            # In place of the pause before the next try, and of beat.
            site.python(
                "from django.db.models import F\n"
                "from puzzles.leagues.tasks import post_to_chats\n"
                "from puzzles.models.chat import ChatPost, Webhook\n"
                "Webhook.objects.update(quiet_until=None)\n"
                "ChatPost.objects.update(due_at=F('asked_at')); post_to_chats.delay()"
            )
            wait_for(lambda: not site.query("SELECT 1 FROM puzzles_chatpost"), "the delivery")
            assert site.query("SELECT last_delivery FROM puzzles_webhook") == [("delivered",)]
        finally:
            site.stop()
    assert chat.texts[0].endswith("1. ada · 5 moves · 100 points")
    assert chat.texts.count(chat.texts[0]) == 2
    assert SECRET not in site.output
    assert "Traceback" not in site.output
