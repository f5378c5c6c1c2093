"""The totals against a count of a diary that the test keeps, which nothing is ever deleted from."""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.accounts import guests, idle_guests, lifecycle
from puzzles.core import days
from puzzles.desk import tasks
from puzzles.desk.insights import counting, totals
from puzzles.desk.insights.trends import Share, Trends
from puzzles.models import Attempt
from puzzles.models.insights import DayTotal
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.factories import (
    NOON,
    PASSWORD,
    TODAY,
    at,
    days_ago,
    make_daily,
    make_player,
    make_puzzle,
    play,
    wrong_cell,
)

pytestmark = pytest.mark.usefixtures("db", "clock")

DAYS = 24


def catch_up(now):
    totals.count_open_days(now)
    while totals.count_closed_days(now):
        pass


def stored():
    return {row.pop("date"): row for row in DayTotal.objects.values("date", *totals.FIGURES)}


def monday_of(day):
    return day - timedelta(days=day.weekday())


class History:
    """People come, play, sign up and leave, through the real rules."""

    def __init__(self, seed, *, deletions):
        self.rng, self.deletions = Random(seed), deletions
        self.players, self.played, self.events = {}, defaultdict(set), defaultdict(Counter)
        self.practice = make_puzzle(side=4, par=2)

    def live(self, day, worker):
        rng, daily = self.rng, make_daily(day, side=5, par=3)
        for number in range(rng.randint(0, 3)):
            self.players[f"{day}-{number}"] = Player.objects.create_guest()
        for name, player in list(self.players.items()):
            if rng.random() < 0.3:
                self.visit(name, player, daily, at(day, rng.choice([0, 9, 17])))
            elif rng.random() < 0.1:
                attempts.start(player, self.practice, Attempt.Kind.TEST, at(day))
        worker(at(day, 18))
        for name, player in list(self.players.items()):
            if player.is_guest and self.played[name] and rng.random() < 0.15:
                self.players[name] = Player.objects.create(username=name, date_joined=at(day, 19))
                guests.merge(player, self.players[name], at(day, 19))
                self.events[day]["sign_ups"] += 1
            if self.deletions and not self.players[name].is_guest and rng.random() < 0.12:
                lifecycle.delete_account(self.players.pop(name), at(day, 20))
        worker(at(day, 21))

    def visit(self, name, player, daily, now):
        self.played[name].add(daily.date)
        events = self.events[daily.date]
        way = self.rng.choice(["practice", "look", "leave", "give up", 0, 0, 1, 2])
        if way == "practice":
            attempts.start(player, self.practice, Attempt.Kind.PRACTICE, now)
            return
        attempt = attempts.start_daily(player, daily, now)
        if way == "leave":
            attempts.add_presses(player, attempt.pk, 0, [wrong_cell(daily.puzzle)], now)
        elif way == "give up":
            attempts.give_up(player, attempt.pk, now)
        elif way != "look":
            play(player, daily, way, started=now)
            events.update(at_par=way == 0, efficiency=3 / (3 + way))
        events.update(tries=way != "look", give_ups=way in ("leave", "give up"))

    def expected(self, day):
        figures = {name: +self.events[day][name] for name in totals.FIGURES}
        for dates in (dates for dates in self.played.values() if day in dates):
            figures["players"] += 1
            figures["newcomers"] += min(dates) == day
            figures["back_next_day"] += min(dates) == day - timedelta(days=1)
            if monday_of(min(dates)) == monday_of(day) - timedelta(weeks=1):
                figures["back_next_week"] += day == min(d for d in dates if d >= monday_of(day))
        return figures


@pytest.mark.parametrize(
    "site", ["running", pytest.param("upgraded", marks=pytest.mark.one_database)]
)
def test_the_totals_match_a_naive_count_and_outlast_the_players(site):
    history = History(7, deletions=site == "running")
    dates = [days_ago(ago) for ago in range(DAYS, 0, -1)]
    for day in dates:
        history.live(day, catch_up if site == "running" else lambda now: None)
    catch_up(NOON)
    trends = Trends(TODAY)

    later = NOON + idle_guests.KEPT_WITH_A_RESULT
    assert idle_guests.remove_some(later)
    for account in Player.objects.all():
        lifecycle.delete_account(account, later)
    catch_up(later)

    found = stored()
    for day in dates:
        nothing = dict.fromkeys(totals.FIGURES, 0)
        assert found.get(day, nothing) == pytest.approx(history.expected(day)), day
    assert all(sum(row[name] for row in found.values()) > 2 for name in totals.FIGURES)
    assert DayTotal.objects.filter(departures__gt=0).exists() == (site == "running")

    for week in trends.weeks():
        cohort = [d for d in history.played.values() if d and monday_of(min(d)) == week.monday]
        judged = [d for d in cohort if min(d) < days_ago(1)]
        back = sum(min(d) + timedelta(days=1) in d for d in judged)
        assert week.next_day == Share(back, len(judged))
        following = week.monday + timedelta(weeks=1)
        back = sum(following in map(monday_of, d) for d in cohort)
        is_over = following < monday_of(TODAY)
        assert week.next_week == (Share(back, len(cohort)) if is_over else Share())
    for number, weekday in enumerate(trends.weekdays()):
        own = sum((history.events[day] for day in dates if day.weekday() == number), Counter())
        assert weekday.at_par == Share(own["at_par"], own["tries"])
        assert weekday.give_ups == Share(own["give_ups"], own["tries"])


def test_a_guest_who_signs_in_to_an_account_that_played_today_is_one_player():
    daily, ada = make_daily(), make_player(date_joined=at(days_ago(3)))
    guest = Player.objects.create_guest()
    for player in (ada, guest):
        play(player, daily)
    catch_up(NOON)
    assert stored()[TODAY]["players"] == 2

    guests.merge(guest, ada, NOON)
    catch_up(NOON)
    assert [stored()[TODAY][name] for name in ("players", "tries", "sign_ups")] == [1, 1, 0]


def test_a_guest_who_signs_up_on_the_site_is_one_newcomer(client, clock):
    make_daily()
    client.post(f"/api/v1/daily/{TODAY}/attempt/")
    clock.shift(timedelta(minutes=5))
    fields = {"username": "ada", "password1": PASSWORD, "keep_guest_play": "on"}
    client.post("/accounts/signup/", fields, follow=True)
    make_player("never a guest")
    catch_up(NOON)

    assert [stored()[TODAY][name] for name in ("players", "newcomers", "sign_ups")] == [1, 1, 1]


def test_a_deletion_in_the_middle_of_a_count_is_counted_once(monkeypatch):
    ada = make_player()
    play(ada, make_daily(days_ago(1)))
    figures_of = counting.figures_of

    def count_and_then_delete(day, **options):
        monkeypatch.undo()
        figures = figures_of(day, **options)
        lifecycle.delete_account(ada, NOON)
        return figures

    monkeypatch.setattr(counting, "figures_of", count_and_then_delete)
    assert totals.count_closed_days(NOON)
    assert not totals.count_closed_days(NOON)
    assert stored()[days_ago(1)]["players"] == 1


def test_days_are_the_sites_own_and_stay_open_for_the_hour_of_grace(settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    daily, midnight = make_daily(days_ago(1), published=False), days.begins_at(TODAY)
    daily.number = 1
    daily.save()
    ada = make_player(date_joined=at(days_ago(9)))
    attempt = attempts.start_daily(ada, daily, midnight - timedelta(minutes=1))
    catch_up(midnight + timedelta(minutes=5))
    attempts.add_presses(ada, attempt.pk, 0, daily.puzzle.solution, midnight + days.GRACE / 2)
    catch_up(midnight + days.GRACE)

    assert (stored()[days_ago(1)]["at_par"], stored()[TODAY]["players"]) == (1, 0)


def test_history_is_filled_a_few_days_to_a_job_newest_first(monkeypatch):
    play(make_player(), make_daily(days_ago(10)))
    woken = []
    monkeypatch.setattr(tasks, "wake", woken.append)

    tasks.count_past_days()
    assert [total.date for total in totals.owed(NOON).order_by("date")] == [
        days_ago(ago) for ago in (10, 9, 8)
    ]
    tasks.count_past_days()
    assert woken == [tasks.count_past_days]
    assert stored()[days_ago(10)]["newcomers"] == 1


def test_counting_a_day_reads_attempts_by_index():
    if connection.vendor != "sqlite":
        pytest.skip("It reads SQLite's plans.")
    play(make_player(), make_daily())
    with CaptureQueriesContext(connection) as queries:
        counting.figures_of(TODAY, is_over=True)
    plans = [
        step[-1]
        for query in list(queries)
        for step in connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
    ]
    for index in ("first_attempts_by_start", "other_attempts_by_start", "(player_id=?"):
        assert any(index in step for step in plans), plans
    assert {step for step in plans if step.startswith("SCAN")} == {"SCAN players_player"}
