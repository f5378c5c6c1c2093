"""Earning and spending rest days, and what the player is shown."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from puzzles.accounts import guest_preview, guests
from puzzles.core import site
from puzzles.pictures import subjects
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings import voiding
from puzzles.standings.streak_table import StreakTable
from puzzles.standings.streaks import Streaks, streaks_of
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.standings import assert_equal_to_a_rebuild

pytestmark = pytest.mark.usefixtures("db", "clock")
WEEK = "x" * 7


def live(player, marks):
    """One mark a day, up to today: x solved, g given up, a solved a day late, - missed."""
    dailies, last = [], None
    for ago, mark in zip(reversed(range(len(marks))), marks, strict=True):
        dailies.append(daily := make_daily(days_ago(ago), par=2))
        if mark == "g":
            begun = attempts.start_daily(player, daily, at(daily.date))
            last = attempts.give_up(player, begun.pk, at(daily.date))
        elif mark != "-":
            last = play(player, daily, started=at(daily.date) + timedelta(days=mark == "a"))
    return dailies, last


def read(player, path):
    client = Client()
    client.force_login(player)
    return " ".join(strip_tags(client.get(path).text).split())


def result(attempt):
    return read(attempt.player, f"/attempts/{attempt.pk}/result/")


@pytest.mark.parametrize(
    ("marks", "current", "best", "held"),
    [
        ("xxxxxx-x", 1, 6, 0),
        (WEEK, 7, 7, 1),
        (WEEK + "-", 7, 7, 1),
        (WEEK + "--", 7, 7, 0),
        (WEEK + "---", 0, 7, 0),
        (WEEK + "g", 7, 7, 0),
        (WEEK + "ax", 8, 8, 0),
        (WEEK + "-g", 0, 7, 0),
        (WEEK + "xxx-xxxx", 14, 14, 1),
        (WEEK * 3, 21, 21, 2),
        (WEEK * 2 + "---", 14, 14, 0),
        (WEEK * 3 + "---x", 1, 21, 0),
    ],
)
def test_the_rule(marks, current, best, held):
    live(ada := make_player(), marks)

    assert streaks_of(ada, NOON) == Streaks(current, best, held)
    assert [row.streak for row in StreakTable.at(NOON).rows()] == [current] * bool(current)
    assert_equal_to_a_rebuild()


def test_yesterdays_spends_nothing_while_it_can_still_be_finished():
    (*_, today), _ = live(ada := make_player(), WEEK * 2 + "--")
    attempts.start_daily(ada, today, NOON)
    in_grace, closed = at(TODAY + timedelta(days=1), 0, 59), at(TODAY + timedelta(days=1), 1)

    assert (streaks_of(ada, in_grace).rest_days, streaks_of(ada, closed).rest_days) == (1, 0)


def test_voiding_the_first_of_three_missed_days_lets_two_rest_days_bridge_the_others():
    dailies, _ = live(ada := make_player(), WEEK * 2 + "---x")

    voiding.void(dailies[14], "It leaked.", NOON)
    assert streaks_of(ada, NOON) == Streaks(15, 15, 0)
    voiding.restore(dailies[14])
    assert streaks_of(ada, NOON) == Streaks(1, 14, 0)


def test_a_guest_earns_them_and_brings_them_into_an_account():
    guest, ada = Player.objects.create_guest(), make_player()
    live(guest, WEEK)
    assert streaks_of(guest, NOON).rest_days == 1

    guests.merge(guest, ada, NOON)

    assert '"rest_days":1' in read(ada, "/api/v1/me/")


def test_a_merge_that_would_spend_one_says_so():
    guest, ada = Player.objects.create_guest(), make_player()
    (*_, today), _ = live(ada, WEEK + "-")
    attempts.give_up(guest, attempts.start_daily(guest, today, NOON).pk, NOON)

    assert (
        "Your rest days fall from 1 to 0." in guest_preview.effects_of_merge(guest, ada, NOON).costs
    )


def test_the_seventh_solve_says_that_one_was_earned():
    _, seventh = live(ada := make_player(), WEEK)

    assert "You earned a rest day!" in result(seventh)
    assert "You have 1 rest day. 7 more solves earn another." in read(ada, "/me/")


def test_none_is_announced_to_someone_who_holds_two():
    _, last = live(make_player(), WEEK * 3)

    assert "You have 2 rest days." in result(last)
    assert result(last).split("Share result")[0].count("rest day") == 1


def test_a_player_who_comes_back_is_told_before_and_after_playing():
    (*_, today), _ = live(ada := make_player(), WEEK + "--")
    told = "A rest day kept your streak going on Tuesday."
    assert told in read(ada, "/")

    shown = result(play(ada, today))

    assert told in shown
    assert "This is day 8 of my streak." in shown
    assert read(ada, "/archive/").count("☾rest day") == 1


def test_giving_up_says_which_days_were_rested():
    _, given_up = live(make_player(), WEEK * 2 + "-g")

    assert "Rest days kept your streak going on Tuesday and Wednesday." in result(given_up)


def test_nobody_is_told_of_a_rest_day_that_could_not_keep_the_streak():
    (*_, today), _ = live(ada := make_player(), WEEK + "---")

    assert "kept your streak" not in read(ada, "/") + result(play(ada, today))


def test_yesterdays_text_and_picture_agree_after_todays_solve(clock):
    ada = make_player()
    yesterdays = play(ada, make_daily(days_ago(1)))
    play(ada, make_daily(), started=at(TODAY, 0, 5))
    clock.move_to(now := at(TODAY, 0, 10))

    assert "This is day 1 of my streak." in result(yesterdays)
    assert subjects.of_result(yesterdays, site.details(), now).badge == "1-day streak"
