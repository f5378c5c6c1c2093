"""Run inside the site: signed-in accounts, made without the cost of hashing passwords."""

import json

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from puzzles.daily import schedule
from puzzles.play import attempts
from puzzles.players.models import Player


def _signed_in(name):
    player = Player.objects.create_user(name)
    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return player, session.session_key


@transaction.atomic
def main(pressers, newcomers):
    now = timezone.now()
    daily = schedule.todays_daily(now)
    playing = [_signed_in(f"presser {number}") for number in range(pressers)]
    seeded = {
        "date": str(daily.date),
        "solution": daily.puzzle.solution,
        "attempts": {key: str(attempts.start_daily(who, daily, now).pk) for who, key in playing},
        "sessions": [_signed_in(f"player {number}")[1] for number in range(newcomers)],
    }
    print(json.dumps(seeded))
