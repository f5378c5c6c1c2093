import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.core import days
from puzzles.play import archive, attempts
from tests.api_client import Api
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_the_calendar_holds_published_days_only_and_the_public_sees_solves():
    ada = make_player()
    on_time = play(ada, make_daily(days_ago(2)))
    late = play(ada, make_daily(days_ago(1)), started=NOON)
    playing = attempts.start_daily(ada, make_daily(), NOON)
    make_daily(TODAY + timedelta(days=1), published=False)

    def results(**options):
        weeks = archive.month_of_results(ada, TODAY.replace(day=1), NOON, **options)
        return {day.date.day: day.attempt for week in weeks for day in week if day and day.daily}

    assert results() == {1: on_time, 2: late, 3: playing}
    assert results(public=True) == {1: on_time, 2: late, 3: None}


@pytest.mark.parametrize("month", ["2027-03", "1999-01", "soon", "0000-00"])
def test_a_month_without_puzzles_is_not_found(client, month):
    assert client.get("/archive/", {"month": month}).status_code == 404


def test_a_full_month_takes_no_more_queries_than_a_sparse_one():
    ada = make_player()
    for ago in [40, *range(20, -1, -1)]:
        play(ada, make_daily(days_ago(ago)))
    client, counts = Api(ada).client, []
    for month in ("2026-12", "2027-01"):
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/archive/", {"month": month}).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("path", ["/archive/", "/me/"])
@pytest.mark.parametrize(("minutes", "drawn"), [(59, [1]), (60, [1, 2])])
def test_a_board_is_drawn_only_once_its_day_has_closed(clock, path, minutes, drawn):
    ada = make_player()
    for ago in (2, 1):
        play(ada, make_daily(days_ago(ago)))
    play(ada, make_daily(), started=days.begins_at(TODAY))
    make_daily(days_ago(-1), published=False)
    clock.move_to(days.begins_at(TODAY) + timedelta(minutes=minutes))

    page = Api(ada).client.get(path).text

    boards = re.findall(r'<a [^>]*class="day[^>]*><span class="date">(\d+)(.*?)</a>', page)
    assert [int(day) for day, _ in boards] == [1, 2, 3]
    assert [int(day) for day, html in boards if 'class="black"' in html] == drawn
    assert all(">Par<" in html and 'class="ring"' not in html for _, html in boards)
