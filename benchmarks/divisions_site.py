"""The half of the divisions benchmark that runs inside a site's own Django shell."""

import json
import statistics
import time
from datetime import date, timedelta
from random import Random
from unittest import mock

import time_machine
from django.db import connection, transaction
from django.test import Client

from puzzles.core import bulk, days
from puzzles.daily import schedule
from puzzles.demo import simulation
from puzzles.demo.simulated_play import Habits, SimulatedDay
from puzzles.divisions import settling, tables, weeks
from puzzles.models import Attempt, Daily
from puzzles.models.divisions import Division, Seat
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings import ranking

MONDAY = date(2027, 2, 1)
PLAYERS, SCRIPTS, WEEKS = 2000, 100, 8
WARM_UP, ROUNDS = 5, 40


def end_of_week(number):
    return days.begins_at(MONDAY + timedelta(weeks=number)) - timedelta(seconds=1)


def simulate_without_divisions(players, week_count, turnout):
    with mock.patch.object(settling, "replay_from"):
        now = end_of_week(week_count)
        simulation.simulate(players, 7 * week_count, now, Random(1), turnout=turnout)


def fairness():
    """For each week: the honest players who met a script, and who have been in a top three."""
    simulate_without_divisions(PLAYERS, WEEKS, lambda day, habits: habits.keenness)
    rng = Random(2)
    scripts = set(rng.sample(sorted(Player.objects.values_list("pk", flat=True)), SCRIPTS))
    _play_by_script(scripts, rng)
    settling.replay_from(MONDAY, end_of_week(WEEKS) + timedelta(hours=2))
    figures, in_a_top_three = [], set()
    for number in range(WEEKS):
        week = weeks.containing(MONDAY + timedelta(weeks=number))
        divisions = list(Division.objects.filter(monday=week.first).values_list("pk", flat=True))
        seated = meeting = 0
        for table in tables.tables_of(week, divisions).values():
            honest = {pk: row for pk, row in table.rows_by_player.items() if pk not in scripts}
            seated += len(honest)
            meeting += len(honest) * (len(honest) < len(table.rows))
            in_a_top_three |= {pk for pk, row in honest.items() if row.has_played and row.rank <= 3}
        figures.append((meeting / seated, len(in_a_top_three) / (PLAYERS - SCRIPTS)))
    print(json.dumps(figures))


@transaction.atomic
def _play_by_script(player_ids, rng):
    """Par on every day, in place of what they played."""
    Attempt.objects.firsts().filter(player__in=player_ids).delete()
    flawless = Habits(keenness=1, carelessness=0, ms_per_move=1000)
    for daily in Daily.objects.published().order_by("date"):
        play, rows = SimulatedDay(daily, end_of_week(WEEKS), rng), []
        for pk in sorted(player_ids):
            # Simulated players sometimes give up or take a hint, and a script never does.
            while not (row := play.attempt(pk, flawless))["ranked"]:
                pass
            rows.append(row)
        bulk.insert(Attempt, rows)
    ranking.rebuild()


def scale(players):
    """Everyone plays on Monday, and about half on each other day."""
    simulate_without_divisions(players, 1, lambda day, habits: 1 if day == MONDAY else 0.5)
    now = end_of_week(1) + timedelta(hours=12)
    timings = {"Seating a week of late joiners": _transactions_in(end_of_week(1))}
    began = _clocks()
    settling.settle(end_of_week(1))
    idle, _ = _since(began)
    timings["Settling it and forming the next"] = _transactions_in(now)
    seated = Seat.objects.filter(monday=now.date()).count()
    with time_machine.travel(now):
        pages = _page_costs(now)
    print(json.dumps({"seated": seated, "settling": timings, "idle": idle, "pages": pages}))


def _clocks():
    return time.perf_counter(), time.process_time()


def _since(began):
    return [after - before for before, after in zip(began, _clocks(), strict=True)]


def _transactions_in(now):
    """Settle, timing each transaction by the clock and by this process's CPU."""
    lengths, set_autocommit = [], connection.set_autocommit
    began = start = _clocks()

    def timed(autocommit, **options):
        nonlocal began
        if autocommit:
            lengths.append(_since(began))
        else:
            began = _clocks()
        set_autocommit(autocommit, **options)

    with mock.patch.object(connection, "set_autocommit", timed):
        settling.settle(now)
    total, total_cpu = _since(start)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    longest, longest_cpu = map(max, zip(*lengths, strict=True))
    return {
        "count": len(lengths),
        "total": total,
        "total_cpu": total_cpu,
        "longest": longest,
        "longest_cpu": longest_cpu,
    }


def _page_costs(now):
    daily = schedule.todays_daily(now)

    def solve(player):
        attempt = attempts.start_daily(player, daily, now)
        return attempts.add_presses(player, attempt.pk, 0, daily.puzzle.solution, now)

    group = Division.objects.filter(monday=now.date()).order_by("number").last()
    own, *_ = [solve(seat.player) for seat in group.seats.select_related("player")]
    member, guest = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
    member.force_login(own.player)
    guests = solve(Player.objects.create_guest())
    session = guest.session
    session["guest_id"] = guests.player_id
    session.save()
    pages = {
        "The division": (member, "/division/"),
        "A result": (member, f"/attempts/{own.pk}/result/"),
        "A guest's result": (guest, f"/attempts/{guests.pk}/result/"),
    }
    costs = {}
    for name, (client, path) in pages.items():
        assert "in Spark" in client.get(path).text, f"{path} shows no place in a division"
        rounds = [
            (_cpu_ms(client, path), _cpu_ms(client, "/about/")) for _ in range(WARM_UP + ROUNDS)
        ]
        cost, baseline = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
        costs[name] = cost, cost / baseline
    return costs


def _cpu_ms(client, path):
    began = time.process_time()
    assert client.get(path).status_code == 200
    return 1000 * (time.process_time() - began)
