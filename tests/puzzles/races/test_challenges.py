"""Challenges made from a finished practice board."""

import pytest
from django.contrib.messages import get_messages

from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.api_client import Api
from tests.factories import NOON, make_daily, make_player, make_puzzle, play, winning_presses

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def practised(player, over_par=0, **fields):
    attempt = attempts.start(player, make_puzzle(), Attempt.Kind.PRACTICE, NOON)
    Attempt.objects.filter(pk=attempt.pk).update(**fields)
    presses = winning_presses(attempt.puzzle, over_par)
    return attempts.add_presses(player, attempt.pk, 0, presses, NOON)


def challenge(api, attempt):
    return api.submit(f"/attempts/{attempt.pk}/challenge/")


def test_beat_my_9_puts_the_solve_in_the_table_and_a_friend_straight_into_play():
    attempt = practised(make_player(), over_par=4)
    ada, friend = Api(attempt.player), Api()
    assert "beat my 9" in ada.client.get(f"/attempts/{attempt.pk}/result/").text
    answers = [challenge(ada, attempt).url for _ in range(2)]
    race = Race.objects.get()
    assert answers == [race.get_absolute_url()] * 2

    joined = friend.post(f"races/{race.code}/join/").json()
    assert (joined["score_to_beat"], joined["run"]["state"]) == (9, "playing")
    friend.press(joined["run"]["attempts"][0], attempt.puzzle.solution)
    table = friend.post(f"races/{race.code}/join/", {"nickname": "Bo"}).json()["standings"]
    rows = [(row["rank"], row["player"], row["points"]) for row in table]
    assert rows == [(1, "Bo", 100), (None, "ada", 56)]
    solves = ada.get(f"races/{race.code}/results/").json()["boards"][0]["solves"]
    assert [solve["presses"] for solve in solves] == [attempt.puzzle.solution, attempt.presses]


def test_a_solve_with_help_sets_no_mark():
    attempt = practised(make_player(), assisted=True)
    challenge(Api(attempt.player), attempt)
    race = Race.objects.get()
    assert (race.score_to_beat, race.racers.count()) == (None, 0)


def test_a_daily_or_an_unfinished_board_makes_no_challenge():
    ada = make_player()
    daily = play(ada, make_daily())
    assert "Challenge a friend" not in Api(ada).client.get(f"/attempts/{daily.pk}/result/").text
    for attempt in (daily, attempts.start(ada, make_puzzle(), Attempt.Kind.PRACTICE, NOON)):
        answer = challenge(Api(ada), attempt)
        assert answer.url == attempt.get_absolute_url()
        assert "finished practice board" in str(*get_messages(answer.wsgi_request))
    assert not Race.objects.exists()


def test_a_guest_is_offered_an_account_and_the_way_back():
    guest = Api()
    guest.post("practice/", {"width": 3, "height": 3})
    attempt = practised(Player.objects.get())
    result = guest.client.get(f"/attempts/{attempt.pk}/result/").text
    assert f'href="/accounts/signup/?next=/attempts/{attempt.pk}/">Sign up to challenge' in result
    assert challenge(guest, attempt).url.startswith("/accounts/login/")
    assert not Race.objects.exists()
