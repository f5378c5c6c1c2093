import pytest

from tests.chat_server import SECRET
from tests.push_service import PushService
from tests.services.site import Site, wait_for

REMINDER_THAT_IS_DUE = """
from datetime import timedelta
from django.conf import settings
from django.utils import timezone
from puzzles.reminders import subscribing
from tests.factories import make_player

now = timezone.localtime()
subscribing.turn_on(
    make_player("ada"), {subscription!r}, now.hour, settings.TIME_ZONE,
    site_host="flip.test", device="", now=now - timedelta(days=1),
)
"""


@pytest.mark.one_database
def test_a_worker_pushes_a_reminder_that_is_due(tmp_path):
    with PushService().running() as service:
        site = Site(
            tmp_path,
            DJANGO_SETTINGS_MODULE="tests.services.pushing_settings",
            PUSH_SERVICE=service.host,
            SSL_CERT_FILE=service.certificate_file,
        )
        site.prepare().python(REMINDER_THAT_IS_DUE.format(subscription=service.subscription()))
        with site.start(role="worker"):
            wait_for(lambda: service.requests, "the push")
    assert service.texts == ["Today’s puzzle is ready."]
    assert site.query("SELECT sent_since_visit FROM puzzles_reminder") == [(1,)]
    assert SECRET not in site.output
    assert "Traceback" not in site.output
