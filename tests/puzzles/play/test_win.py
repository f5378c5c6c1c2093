"""The head of a result: the verdict, the milestones, the week and the one next step."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from puzzles.models import Attempt, Daily
from puzzles.play import attempts
from puzzles.play.views.week import week_of
from puzzles.standings.streaks import history_of, streaks_of
from solver.coach import TECHNIQUES
from tests.factories import (
    NOON,
    TODAY,
    at,
    days_ago,
    make_daily,
    make_player,
    make_puzzle,
    play,
    winning_presses,
)
from tests.pack_factories import make_pack, solve_board

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

# Everyone begins with it, so it is no milestone.
PLAIN = next(iter(TECHNIQUES))


def result(attempt):
    client = Client()
    client.force_login(attempt.player)
    return client.get(f"/attempts/{attempt.pk}/result/").text


def words(attempt):
    return " ".join(unescape(strip_tags(result(attempt))).split())


def milestones(attempt):
    found = re.search(r'<ul class="milestones".*?</ul>', result(attempt))
    return re.findall(r"<li>(.*?)</li>", found[0]) if found else []


def plain_puzzle():
    return make_puzzle(par=2, technique=PLAIN)


def practise(player, puzzle, over_par=0, *, minute=0):
    now = NOON + timedelta(minutes=minute)
    attempt = attempts.start(player, puzzle, Attempt.Kind.PRACTICE, now)
    return attempts.add_presses(player, attempt.pk, 0, winning_presses(puzzle, over_par), now)


def give_up(player, daily):
    attempt = attempts.start_daily(player, daily, at(daily.date))
    return attempts.give_up(player, attempt.pk, at(daily.date))


def easy_dailies(count):
    """The last is today's."""
    return [make_daily(days_ago(ago), par=2, technique=PLAIN) for ago in reversed(range(count))]


@pytest.mark.parametrize(
    ("over_par", "tone", "verdict"),
    [
        (0, "par", "Perfect Solved in 5 That is par: the fewest moves possible."),
        (2, "solved", "So close Solved in 7 That is just 2 moves over par."),
        (16, "solved", "You got there Solved in 21 Par is 5."),
    ],
)
def test_par_a_near_miss_and_a_long_solve_each_read_differently(over_par, tone, verdict):
    attempt = play(make_player(), make_daily(), over_par)
    assert verdict in words(attempt)
    assert f'data-tone="{tone}"' in result(attempt)


def test_par_with_help_is_a_solve_and_no_milestone():
    attempt = play(make_player(), make_daily())
    Attempt.objects.update(assisted=True)
    assert "You got there Solved in 5" in words(attempt)
    assert milestones(attempt) == []


def test_a_par_says_how_rare_it_is_once_five_are_ranked():
    daily = make_daily(par=2)
    attempt = play(make_player(), daily)
    for name in ("bob", "cy", "di"):
        play(make_player(name), daily, 1)
    assert "the fewest moves possible." in words(attempt)
    play(make_player("ed"), daily, 1)
    assert "No other ranked player reached par." in words(attempt)
    play(make_player("flo"), daily)
    assert "Only 2 of 6 ranked players reached par." in words(attempt)


def test_every_result_has_one_main_step_and_a_miss_leads_to_how_to_find_it():
    daily, pack = make_daily(), make_pack()
    ada, bob = make_player("ada"), make_player("bob")
    for attempt, step in [
        (play(ada, daily), "Share result"),
        (practise(ada, make_puzzle()), "Next board"),
        (solve_board(ada, pack, 1), "Next board"),
        (play(bob, daily, 1), "How to find it"),
        (practise(bob, make_puzzle(), 3), "How to find it"),
        (solve_board(bob, pack, 1, 1), "How to find it"),
        (give_up(make_player("cy"), daily), "How to find it"),
    ]:
        assert re.findall(r'class="button primary"[^>]*>([^<]*)', result(attempt)) == [step]


def test_the_small_board_has_a_dot_for_each_press_that_counted_and_a_cross_for_a_slip():
    page = result(play(make_player(), make_daily(), over_par=1))
    marks = dict(re.findall(r'<path class="(dot|cross-edge)" d="([^"]*)"', page))
    assert (marks["dot"].count("M"), marks["cross-edge"].count("M")) == (5, 1)


def test_a_first_par_is_marked_once_and_stays_where_it_was():
    ada = make_player()
    missed = practise(ada, plain_puzzle(), 1)
    first = practise(ada, plain_puzzle(), minute=1)
    second = practise(ada, plain_puzzle(), minute=2)
    daily = play(ada, make_daily(par=2, technique=PLAIN), started=at(TODAY, 13))
    assert [milestones(attempt) for attempt in (missed, first, second, daily)] == [
        [],
        ["Your first par."],
        [],
        ["Your first par on a daily puzzle."],
    ]


def test_par_on_a_board_whose_solution_was_shown_is_no_milestone():
    ada, puzzle = make_player(), plain_puzzle()
    practise(ada, puzzle, 1)
    assert milestones(practise(ada, puzzle, minute=1)) == []
    assert milestones(practise(ada, plain_puzzle(), minute=2)) == ["Your first par."]


def test_a_board_stored_twice_is_still_the_board_whose_solution_was_shown():
    ada = make_player()
    practise(ada, make_puzzle("bbww/bwww/wwww/wwww"), 1)
    assert milestones(practise(ada, make_puzzle("wwbb/wwwb/wwww/wwww"), minute=1)) == []


def test_a_technique_is_new_at_the_first_par_that_needs_it():
    ada = make_player()
    practise(ada, plain_puzzle())
    solves = [
        practise(ada, make_puzzle(par=7, technique="one-guess"), over_par, minute=minute)
        for minute, over_par in enumerate([1, 0, 0], start=1)
    ]
    assert [milestones(solve) for solve in solves] == [[], ["A new technique: One guess."], []]


def test_a_best_streak_is_marked_on_the_day_that_it_passes_the_last():
    ada, dailies = make_player(), easy_dailies(7)
    del dailies[2]
    solves = [play(ada, daily, 1) for daily in dailies]
    marked = [milestones(solve) for solve in solves]
    assert marked == [[], [], [], [], ["A new best streak: 3 days."], []]
    assert "4-day streak" in words(solves[-1])


def test_a_round_streak_and_a_round_number_of_pars_are_marked():
    ada = make_player()
    solves = [play(ada, daily) for daily in easy_dailies(10)]
    assert milestones(solves[6]) == ["Your first 7-day streak."]
    assert milestones(solves[8]) == []
    assert milestones(solves[9]) == ["Your 10th par on a daily puzzle."]


def test_the_streak_that_a_result_reached_is_the_one_in_the_standings():
    ada, dailies = make_player(), easy_dailies(5)
    play(ada, dailies[0])
    give_up(ada, dailies[1])
    play(ada, dailies[2])
    Daily.objects.filter(pk=dailies[3].pk).update(voided_at=NOON)
    latest = play(ada, dailies[4])
    assert history_of(ada, NOON).reached_by(latest).length == streaks_of(ada, NOON).current == 2


def test_the_shared_text_has_the_streak_of_its_own_day_and_a_late_solve_has_none():
    ada, dailies = make_player(), easy_dailies(3)
    solves = [play(ada, daily) for daily in dailies]
    assert "🔥 This is day 2 of my streak." in words(solves[1])
    assert "🔥 This is day 3 of my streak." in words(solves[2])
    assert "🔥" not in words(play(make_player("bob"), dailies[0], started=NOON))


def test_the_week_runs_from_monday_and_says_how_each_day_went():
    ada, bob = make_player("ada"), make_player("bob")
    monday, tuesday, wednesday = easy_dailies(3)
    make_daily(TODAY + timedelta(days=1), published=False)
    play(ada, monday)
    play(ada, tuesday, 2)
    give_up(ada, wednesday)
    play(bob, monday, started=NOON)
    attempts.start_daily(bob, wednesday, NOON)
    week = week_of(ada, TODAY, TODAY, rested=[])
    assert [(day.mark, day.spoken) for day in week] == [
        ("★", "Par."),
        ("+2", "2 moves over par."),
        ("–", "Gave up."),
        *[("", "Still to come.")] * 4,
    ]
    assert [day.daily for day in week] == [monday, tuesday, wednesday, *[None] * 4]
    spoken = [day.spoken for day in week_of(bob, TODAY, TODAY, rested=[])[:3]]
    assert spoken == ["Solved after its day.", "Not played.", "Unfinished."]
