"""Ranks, the end of a race, and looking back."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.core.errors import Withheld
from puzzles.models import Attempt, ScoreCount
from puzzles.play import attempts
from puzzles.races import codes, hosting, joining, results, standings
from puzzles.races.description import describe_race
from tests.factories import NOON, make_player
from tests.race_factories import GO, after, current_attempt, make_race, play_boards, seat_guests

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def started(*nicknames, **options):
    race = make_race(make_player("host"), **options)
    guests = seat_guests(race, *nicknames)
    hosting.start(race.host, race, NOON)
    return race, *guests


def places(race, now):
    return [(rank, racer.nickname, racer.points) for rank, racer in standings.of(race, now)]


@pytest.mark.parametrize(
    ("seconds", "tied", "winners"),
    [
        (120, [(1, "Quick", 180), (2, "Slow", 180)], ["Quick"]),
        (None, [(1, "Slow", 180), (1, "Quick", 180)], ["Slow", "Quick"]),
    ],
)
def test_a_tie_goes_to_the_earlier_last_solve_but_a_challenge_shares_it(seconds, tied, winners):
    race, slow, quick, quit, _, third = started(
        "Slow", "Quick", "Quit", "Idle", "Third", boards=3, seconds=seconds
    )
    assert standings.leaders([race], GO) == {race.pk: ([], 5)}
    play_boards(quit, race, after(1), None)
    play_boards(third, race, after(2), 100)
    play_boards(quick, race, after(10), 0, 1)
    play_boards(slow, race, after(11), 1, 0, None)
    # Giving up later is no solve, and loses no tie.
    play_boards(quick, race, after(50), None)
    assert places(race, after(60)) == [*tied, (3, "Third", 10), (4, "Quit", 0), (4, "Idle", 0)]
    assert standings.leaders([race], after(60)) == {race.pk: (winners, 5)}
    assert quick.runs.get().score == 180
    assert not ScoreCount.objects.exists()
    assert not Attempt.objects.filter(ranked=True).exists()


@pytest.mark.parametrize(("hand_picked", "ranks"), [(True, [None, 1]), (False, [1, 2])])
def test_a_host_who_chose_the_boards_is_listed_without_a_rank(hand_picked, ranks):
    race, ada = started("Ada", hand_picked=hand_picked)
    joining.join(race.host, race, "", NOON)
    play_boards(race.host, race, GO, 0, 0)
    play_boards(ada, race, GO, 0)
    assert places(race, GO) == [(ranks[0], "host", 200), (ranks[1], "Ada", 100)]


def test_a_race_ends_once_everyone_has_finished_but_not_for_one_early_bird():
    race, ada = started("Ada", boards=1)
    play_boards(ada, race, after(1), 0)
    assert race.state_at(after(2)) == "playing"
    bo, idle = seat_guests(race, "Bo", "Idle", now=after(2))
    play_boards(bo, race, after(3), None)
    assert race.state_at(after(4)) == "playing"
    hosting.remove(race.host, race, after(5), joining.seat_of(idle, race).pk)
    assert (race.state_at(after(5)), race.is_final(after(5))) == ("ended", True)


def test_the_clock_alone_takes_a_race_through_its_states():
    race, _ = started("Ada")
    moments = [NOON, GO, after(120), after(123)]
    assert [(race.state_at(now), race.is_final(now)) for now in moments] == [
        ("waiting", False),
        ("playing", False),
        ("ended", False),
        ("ended", True),
    ]


def test_the_version_rises_with_each_change_and_not_with_a_press():
    race = make_race(make_player())
    ada, bo, cy = seat_guests(race, "Ada", "Bo", "Cy")

    def rises(change):
        before = codes.race_with(race.code).version
        change()
        return codes.race_with(race.code).version > before

    assert rises(lambda: seat_guests(race, "Di"))
    assert rises(lambda: joining.join(ada, race, "Adah", NOON))
    assert not rises(lambda: joining.join(ada, race, "Adah", NOON))
    assert rises(lambda: joining.leave(bo, race, NOON))
    assert rises(lambda: hosting.remove(race.host, race, NOON, joining.seat_of(cy, race).pk))
    assert rises(lambda: hosting.lock(race.host, race, NOON, True))
    assert rises(lambda: hosting.start(race.host, race, NOON))
    assert not rises(
        lambda: attempts.add_presses(ada, current_attempt(ada, race, GO).pk, 0, [0], GO)
    )
    assert rises(lambda: play_boards(ada, race, GO, None))
    assert rises(lambda: hosting.end(race.host, race, after(1)))
    assert rises(lambda: hosting.rematch(race.host, race, after(1)))


def test_starting_scoring_and_reading_take_no_more_queries_for_a_full_room():
    def queries(size):
        race = make_race(make_player(f"host {size}"))
        first, *_ = seat_guests(race, *(f"Racer {number}" for number in range(size)))
        with CaptureQueriesContext(connection) as captured:
            hosting.start(race.host, race, NOON)
            play_boards(first, race, GO, 0, 0)
            assert len(describe_race(codes.race_with(race.code), GO)["standings"]) == size
        return len(captured)

    assert queries(30) == queries(2)


def test_the_board_that_caught_most_people_and_the_spreadsheet():
    race, ada, bo, cy, stuck, idle, _ = started(
        "Ada", "-Bo", "Cy", "Stuck", "Idle", "Absent", boards=3
    )
    attempts.add_presses(stuck, current_attempt(stuck, race, GO).pk, 0, [0], GO)
    current_attempt(idle, race, GO)
    play_boards(ada, race, after(10), 0, 1, 0)
    play_boards(bo, race, after(20), 0, None)
    play_boards(cy, race, after(30), 0)
    attempts.add_presses(cy, current_attempt(cy, race, after(30)).pk, 0, [0], after(30))
    reports = results.boards_of(None, race, after(200))
    counts = [(each.at_par, each.over_par, each.gave_up, each.unfinished) for each in reports]
    assert counts == [(3, 0, 0, 1), (0, 1, 1, 1), (1, 0, 0, 0)]
    assert results.hardest(reports).number == 2
    assert [(solve.racer.nickname, solve.moves) for solve in reports[1].solves] == [
        ("Ada", 5),
        ("-Bo", 0),
    ]
    heading, first, second, *others = results.csv_rows(race, after(200))
    assert heading[:5] == ["Rank", "Player", "Points", "Solved", "Board 1 points"]
    assert first == [1, "Ada", 280, 3, 100, 4, 10, 80, 5, 0, 100, 4, 0]
    assert second == [2, "'-Bo", 100, 1, 100, 4, 20, 0, 0, 0, "", "", ""]
    assert len(others) == 4


def test_a_challenge_shows_its_solves_to_those_who_have_finished_and_lasts_30_days():
    race = make_race(make_player(), seconds=None)
    last_day, over = NOON + timedelta(days=29), NOON + timedelta(days=30, seconds=3)
    ada, bo = seat_guests(race, "Ada", "Bo", now=last_day)
    play_boards(ada, race, last_day, 0, None)
    play_boards(bo, race, last_day, 0)
    assert len(results.boards_of(ada, race, last_day)[0].solves) == 2
    for viewer in (bo, race.host, None):
        with pytest.raises(Withheld):
            results.boards_of(viewer, race, last_day)
        assert len(results.boards_of(viewer, race, over)) == 2
    play_boards(bo, race, last_day, 0)
    assert (race.state_at(last_day), race.state_at(over)) == ("playing", "ended")


def test_a_rematch_of_chosen_boards_deals_fresh_ones_and_ranks_its_host():
    race, _ = started("Ada", hand_picked=True)
    joining.join(race.host, race, "", NOON)
    again = hosting.rematch(race.host, race, after(200))
    assert again.difficulty in {board.puzzle.difficulty for board in race.boards.all()}
    assert [racer.is_ranked for racer in again.racers.all()] == [True, True]
    assert list(results.races_of(race.host)) == [again, race]


@pytest.mark.parametrize(("seconds", "may"), [(None, True), (120, False)])
def test_whoever_set_a_challenge_sees_its_solves_without_playing(seconds, may):
    race, ada = started("Ada", seconds=seconds, hand_picked=True)
    assert results.may_see_boards(race.host, race, GO) == may
    assert not results.may_see_boards(ada, race, GO)
