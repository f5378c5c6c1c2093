from datetime import timedelta

import pytest

from puzzles.desk.insights import pack_report
from puzzles.models import Attempt
from puzzles.packs import playing
from puzzles.players.models import Player
from tests.factories import NOON, make_player
from tests.pack_factories import make_pack, solve_board

pytestmark = pytest.mark.usefixtures("db", "clock")

LAST_WEEK = NOON - timedelta(weeks=1)


def test_each_player_is_counted_once_at_the_last_board_that_they_opened():
    pack = make_pack(3)
    first, second, _ = pack.puzzles()
    finisher, stuck, bored, resting, tester, other = (
        Player.objects.create_guest() for _ in range(6)
    )
    for number, over_par in [(1, 2), (1, 0), (2, 1), (3, 0)]:
        solve_board(finisher, pack, number, over_par, LAST_WEEK)
    playing.start(stuck, pack, second, LAST_WEEK)
    solve_board(stuck, pack, 3, 0, LAST_WEEK + timedelta(hours=1))
    playing.start(stuck, pack, second, LAST_WEEK + timedelta(hours=2))
    solve_board(bored, pack, 1, 1, LAST_WEEK)
    playing.start(resting, pack, first, NOON - timedelta(days=2))
    playing.start(tester, pack, first, LAST_WEEK, Attempt.Kind.PACK_TEST)
    solve_board(other, make_pack([first], "Another"), 1, 0, LAST_WEEK)

    report = pack_report.report_on(pack, NOON)
    assert (report.players, report.finished, report.playing, report.stopped) == (4, 1, 1, 2)
    assert [
        (one.began, one.solved, one.at_par, one.stopped, one.stuck) for one in report.boards
    ] == [
        (3, 2, 1, 1, 0),
        (2, 1, 0, 1, 1),
        (2, 2, 2, 0, 0),
    ]

    pack.boards.filter(puzzle=first).update(position=None)
    report = pack_report.report_on(pack, NOON)
    assert (report.players, [(one.number, one.stuck) for one in report.boards]) == (
        2,
        [(1, 1), (2, 0)],
    )


def test_the_page_names_a_board_only_when_it_stands_out(client):
    pack = make_pack(2)
    first, second = pack.puzzles()
    client.force_login(make_player(is_staff=True, is_superuser=True))
    page = f"/admin/puzzles/pack/{pack.pk}/report/"

    def after_stops(puzzle, count):
        for _ in range(count):
            playing.start(Player.objects.create_guest(), pack, puzzle, LAST_WEEK)
        return client.get(page).text

    assert page in client.get(f"/admin/puzzles/pack/{pack.pk}/change/").text
    assert "Nobody has played it yet" in after_stops(second, 0)
    assert "No one board stands out" in after_stops(second, pack_report.LEAST_STOPS - 1)
    assert ">board 2</a> than at any other: 5 of the 5 who" in after_stops(second, 1)
    assert "No one board stands out" in after_stops(first, 5)

    pack.delete()
    assert "no longer there" in client.get(page, follow=True).text
