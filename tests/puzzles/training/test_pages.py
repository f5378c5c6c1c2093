from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from puzzles.leagues import memberships
from puzzles.models import Attempt
from puzzles.models.training import PlayerRating
from puzzles.players.models import Player
from puzzles.rush import simulated
from puzzles.training import record
from puzzles.training.chart import MOST_POINTS, RatingChart
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, make_player
from tests.puzzles.training.training import finish, train

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_guest_trains_by_the_api_and_keeps_the_rating_on_signing_up():
    api = Api()
    before = api.get("training/").json()
    assert (before["rating"], before["deviation"], before["played"]) == (1500, 350, 0)
    assert_error(api.post("training/next/", {"technique": "luck"}), 400, "invalid")
    assert api.client.get("/train/board/?technique=luck").status_code == 400
    assert (
        api.client.get("/train/").status_code == api.client.get("/train/board/").status_code == 200
    )
    assert not Player.objects.exists()

    attempt = api.post("training/next/", {"technique": "chase"}).json()
    assert api.post("training/next/", {"technique": "deep"}).json() == attempt
    api.press(attempt, Attempt.objects.get().puzzle.solution)
    after = api.get("training/").json()
    assert after["rating"] > 1500
    assert after["provisional"]
    assert {"technique": "chase", "played": 1, "at_par": 1, "near": 0} in after["techniques"]

    api.submit("/accounts/signup/", username="ada", password1=PASSWORD, keep_guest_play="on")
    assert not PlayerRating.objects.get().player.is_guest
    assert api.get("training/").json() == after
    assert api.get("me/").json()["training"]["rating"] == after["rating"]


def test_the_dashboard_names_the_weakest_technique_and_the_weeks_change():
    ada = make_player()
    train(ada, 0, 0, 1, theme="chase", now=NOON - timedelta(days=7))
    last_week = record.standing_of(ada, NOON).rating
    train(ada, None, 3, 0, theme="one-guess")
    train(ada, None, theme="deep")
    rating, api = record.standing_of(ada, NOON).rating, Api(ada)

    page = api.client.get("/train/")

    assert api.get("training/").json()["weakest"] == "one-guess"
    assert page.context["step"].skill.technique == "one-guess"
    assert f"Down {last_week - rating} this week" in page.text
    assert "Chase 3 2 1" in " ".join(strip_tags(page.text.replace("<td", " <td")).split())
    days = [(day.played, day.rating) for day in page.context["by_day"]]
    assert days == [(4, rating), (3, last_week)]


def test_a_retry_is_unrated_and_par_clears_the_miss():
    ada = make_player()
    _, missed = train(ada, 0, 2)
    api, standing = Api(ada), record.standing_of(ada, NOON)
    retry = reverse("play_again", args=[missed.pk])
    for over_par in (1, 0):
        assert retry in api.client.get("/train/").text
        api.submit(retry)
        finish(ada.attempts.get(state="playing"), over_par)
    assert "Misses to try again" not in api.client.get("/train/").text
    assert record.standing_of(ada, NOON) == standing


def test_ratings_show_on_the_profile_and_in_a_league():
    ada, *others = (make_player(name) for name in ("ada", "bob", "cyd", "dee", "eve", "fay"))
    league = memberships.create(ada, "Office", "week", NOON).league
    for player in others:
        memberships.join(player, league.invite_code, NOON)
    for player, rating, deviation in zip(
        [ada, *others], (1600, 1600, 1400, 1900, 2000), (60, 60, 60, 200, 60), strict=False
    ):
        train(player, 0)
        PlayerRating.objects.filter(player=player).update(rating=rating, deviation=deviation)
    Player.objects.filter(username="eve").update(is_hidden=True)
    api = Api(ada)

    rows = api.get(f"leagues/{league.pk}/ratings/").json()["results"]

    ranks = {row["player"]: row["rank"] for row in rows}
    assert ranks == {"ada": 1, "bob": 1, "cyd": 3, "dee": None}
    assert "1,900<span" in api.client.get(reverse("league_training", args=[league.pk])).text
    assert "1,400" in api.client.get(others[1].get_absolute_url()).text


def test_a_rush_best_shows_on_the_dashboard_and_in_a_league():
    ada = make_player()
    league = memberships.create(ada, "Office", "week", NOON).league
    best = simulated.play(ada, NOON - timedelta(hours=1), 1, Random(0)).score
    client = Api(ada).client
    assert f"Best: {best}<" in client.get("/train/").text
    assert f">{best}</td>" in client.get(reverse("league_training", args=[league.pk])).text


def test_a_long_history_is_drawn_with_few_points_from_first_to_last():
    points = RatingChart.of(range(1000, 6000)).points.split()
    assert (len(points), points[0], points[-1]) == (MOST_POINTS, "0.0,100.0", "100.0,0.0")
