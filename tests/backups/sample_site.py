"""A small site with a row in every table, made through the real rules."""

from datetime import timedelta

import time_machine
from allauth.account.models import EmailAddress, EmailConfirmation
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from puzzles.accounts import tokens
from puzzles.core import workers
from puzzles.desk import candidates
from puzzles.desk.transfer import importing, uploads
from puzzles.desk.transfer.files import reading
from puzzles.leagues import memberships
from puzzles.models import Daily
from puzzles.models.candidates import Batch
from puzzles.moderation import verdicts
from puzzles.play import attempts, hints, practice
from puzzles.players.models import Player
from puzzles.standings import voiding
from puzzles.web.identity import GUEST_KEY
from tests.backups import samples
from tests.factories import NOON, PASSWORD, at, days_ago, make_daily, make_player, play
from tests.standings import make_moderator

GUEST_COOKIE = "sampleguest000000000000000000000"
NOW = NOON + timedelta(hours=1, microseconds=123_457)

# Sunday to Wednesday, with pars of 5, 4, 11 and 15.
BOARDS = [
    "bbb/bbb/bbb",
    "bbbb/bbbb/bbbb/bbbb",
    "wwwww/wwwww/wwbww/wwwww/wwwww",
    "bbbbb/bbbbb/bbbbb/bbbbb/bbbbb",
]
CURATORS_FILE = """
{"board": "bbww/bwww/wwwb/wwbb", "date": "2027-02-10", "title": "Café ☕", "author": "Zoë"}
{"board": "bbw_/bwwb/bwww/wwww", "wrap": true, "title": "=Wrapped"}
{"board": "bw/wb", "shapes": [[0, 3], [1], [2], [3]]}
"""


@time_machine.travel(NOW, tick=False)
def build():
    ada, grace, zoe, spam = map(make_player, ["ada", "grace", "Zoë", "spam"])
    _play_four_days(ada, grace, zoe, spam)
    _add_a_guest()
    _curate()
    league = memberships.create(ada, "Family 🏠", "week", at(days_ago(3), 9)).league
    memberships.join(grace, league.invite_code, at(days_ago(3), 10))
    tokens.create(ada, "Laptop", PASSWORD, NOW)
    address = EmailAddress.objects.create(user=ada, email="ada@example.org", primary=True)
    EmailConfirmation.create(address)
    workers.record_heartbeat(NOW)
    samples.add_all(ada, NOW)


def empty_tables():
    models = apps.get_models(include_auto_created=True)
    return [model._meta.label for model in models if not model._base_manager.exists()]


def _play_four_days(ada, grace, zoe, spam):
    sunday, monday, tuesday, today = (
        make_daily(days_ago(3 - index), board) for index, board in enumerate(BOARDS)
    )
    over_par = {
        sunday: {ada: 0, grace: 0},
        monday: {ada: 0, grace: 1, zoe: 1, spam: 0},
        tuesday: {ada: 11, grace: 0},
        today: {ada: 0, grace: 5},
    }
    for daily, results in over_par.items():
        for seconds, (player, over) in enumerate(results.items(), 60):
            play(player, daily, over, seconds=seconds + 0.000_321)
    unfinished = attempts.start_daily(zoe, today, NOW)
    attempts.add_presses(zoe, unfinished.pk, 0, [0, 7, 7, 24], NOW)
    hints.record_hint(zoe, unfinished.pk, NOW)
    attempts.start(ada, practice.deal(practice.Order(3, 3), NOW), "practice", NOW)
    voiding.void(sunday, "It leaked.", NOW)
    verdicts.hide(make_moderator(), [spam.pk], "An advertisement.")


def _add_a_guest():
    guest = Player.objects.create_guest()
    play(guest, Daily.objects.get(date=days_ago(0)))
    data = SessionStore().encode({GUEST_KEY: guest.pk})
    Session.objects.create(pk=GUEST_COOKIE, session_data=data, expire_date=NOW + timedelta(365))


def _curate():
    curator = make_player("cleo", is_staff=True)
    curator.groups.add(Group.objects.get(name="Curator"))
    upload = uploads.keep(curator, "february.jsonl", CURATORS_FILE.encode(), reading.Options(), NOW)
    entries = uploads.entries_of(upload)
    LogEntry.objects.log_actions(curator.pk, importing.apply(entries, NOW).puzzles, ADDITION)
    Batch.objects.create(wanted=2, width=6, height=6)
    candidates.make_next(NOW)
