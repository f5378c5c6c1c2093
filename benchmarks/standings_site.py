"""The half of the standings benchmark that runs inside a site's own Django shell."""

import json
import statistics
import time
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from puzzles.core import days
from puzzles.daily import schedule
from puzzles.demo import simulation
from puzzles.models import Attempt, Daily
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings import ranking, voiding

DAYS = 30
# Everybody plays today. With this share on the other days, the total is ten times today's.
EARLIER_TURNOUT = 0.315
FINISHES = 100


def seconds_for(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def in_batches(name, change):
    """A change to a day with its recount, and the longest that others have to wait for it."""
    batches = [seconds_for(change)]
    while Daily.objects.being_recounted().exists():
        batches.append(seconds_for(voiding.recount_some))
    return {f"{name}, in all": sum(batches), f"{name}, batch": max(batches)}


def fill(players):
    now = timezone.now()
    today = days.date_at(now)

    def turnout(day, habits):
        return 1 if day == today else EARLIER_TURNOUT

    took = seconds_for(lambda: simulation.simulate(players, DAYS, now, Random(1), turnout=turnout))
    if connection.vendor == "postgresql":
        # Autovacuum would start on the new rows in the middle of the timings.
        connection.cursor().execute("VACUUM")
    ranked = Attempt.objects.filter(ranked=True)
    # The worst of today's results, so that the viewer's own rank is far from the first page.
    viewer = ranked.filter(daily__date=today).order_by("score", "elapsed_ms").last().player
    client = Client()
    client.force_login(viewer)
    facts = {
        "date": str(today),
        "cookie": client.cookies[settings.SESSION_COOKIE_NAME].OutputString([]),
        "today": ranked.filter(daily__date=today).count(),
        "all": ranked.count(),
        "simulate": took,
    }
    print(json.dumps(facts))


def change():
    """Time a winning batch of presses beside one that does not win, then the site-wide changes."""
    now = timezone.now()
    daily = schedule.todays_daily(now)
    firsts = Attempt.objects.filter(daily=daily, kind=Attempt.Kind.FIRST)
    *opening, winning = daily.puzzle.solution
    presses, finishes = [], []
    for player in Player.objects.order_by("pk")[:FINISHES]:
        ranking.withdraw(firsts.filter(player=player))
        firsts.filter(player=player).delete()
        attempt = attempts.start_daily(player, daily, now - timedelta(minutes=1))
        for timings, offset, cells in ((presses, 0, opening), (finishes, len(opening), [winning])):
            began = time.perf_counter()
            attempts.add_presses(player, attempt.pk, offset, cells, now)
            timings.append(time.perf_counter() - began)
    timings = {
        "save presses": statistics.median(presses),
        "finish": statistics.median(finishes),
        **in_batches("void", lambda: voiding.void(daily, "A benchmark.", now)),
        **in_batches("restore", lambda: voiding.restore(daily)),
        "rebuild": seconds_for(ranking.rebuild),
    }
    print(json.dumps(timings))
