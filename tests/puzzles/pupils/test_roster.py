import json
import re
from html import unescape

import pytest

from puzzles.accounts import lifecycle
from puzzles.core import class_names
from puzzles.core.errors import Conflict, RuleError
from puzzles.leagues import memberships, owners
from puzzles.models import Attempt
from puzzles.models.races import Racer
from puzzles.players.models import Player
from puzzles.pupils import codes, dismissing, roster, tasks
from puzzles.races import joining
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, make_daily, make_player, play
from tests.league_factories import make_league
from tests.pupil_factories import add_teacher, client_of, make_class
from tests.race_factories import make_race


def names(league):
    return sorted(class_names.names_in(league).values())


def codes_on(page):
    return re.findall(r">(\w{4}-\w{4}-\w{4})</code>", page.text)


def test_pasted_names_are_shown_first_and_made_once(teacher, league):
    client, url = client_of(teacher), f"{league.get_absolute_url()}pupils/add/"
    text = "Name\n1. Okafor, Zoë\n2. Ray, Sam\n3. Ray, Sam\n4. <b>Cy</b>"
    preview = client.post(url, {"text": text}).text
    found = list(map(unescape, re.findall(r'name="name" value="([^"]*)"', preview)))
    assert found == ["Sam Ray", "Sam Ray 2", "<b>Cy</b>"]
    assert "<b>Cy" not in preview
    assert names(league) == ["Ben Li", "Zoë Okafor"]

    form = {"text": text, "make": "", "name": ["Sam Ray", "", "Sam T"]}
    cards = client.post(url, form)
    assert "no-store" in cards["Cache-Control"]
    assert [codes.holder_of(code).pupil.name for code in codes_on(cards)] == ["Sam Ray", "Sam T"]
    assert "added already" in client.post(url, form, follow=True).text
    assert names(league) == ["Ben Li", "Sam Ray", "Sam T", "Zoë Okafor"]


def test_a_refused_list_keeps_the_teachers_changes(teacher, league):
    form = {"text": "x", "make": "", "name": ["Sam T", "ben li"]}
    page = client_of(teacher).post(f"{league.get_absolute_url()}pupils/add/", form).text
    assert "already has a pupil called Ben Li" in page
    assert 'value="Sam T"' in page
    assert len(names(league)) == 2


def test_the_api_makes_all_or_none(teacher, league):
    api, path = Api(teacher), f"leagues/{league.pk}/pupils/"
    assert_error(api.post(path, {"names": ["Cy", "x" * 61]}), 400, "bad_name")
    assert_error(api.post(path, {"names": ["Cy", "Ben Li"]}), 409, "name_taken")
    assert_error(api.post(path, {"names": [" "]}), 400, "no_names")
    assert_error(api.post(path, {"names": ["Cy"] * 199}), 409, "league_full")
    other = f"leagues/{make_league(teacher).pk}/pupils/"
    assert_error(api.post(other, {"names": ["Cy"]}), 409, "not_a_class")
    made = api.post(path, {"names": ["Cy", "Cy"]}).json()["results"]
    assert [(one["name"], codes.holder_of(one["code"]).pk) for one in made] == [
        ("Cy", made[0]["id"]),
        ("Cy 2", made[1]["id"]),
    ]
    assert api.post(path, {"names": "Name\nRay, Sam"}).json()["results"][0]["name"] == "Sam Ray"
    assert [set(one) for one in api.get(path).json()["results"]] == [{"id", "name"}] * 5


def test_a_class_holds_200(teacher, league, monkeypatch):
    monkeypatch.setattr(codes, "_ROUNDS", 1)
    roster.add(teacher, league.pk, ["Sam"] * 198, NOON)
    assert len(set(names(league))) == 200
    with pytest.raises(Conflict, match="Places left: 0"):
        roster.add(teacher, league.pk, ["Cy"], NOON)


def test_reloading_a_new_card_does_not_end_it(teacher, league, zoe):
    client = client_of(teacher)
    url = f"{league.get_absolute_url()}pupils/cards/?pupil={zoe.player.pk}"
    form = {"card": re.search(r'name="card" value="([^"]+)"', client.get(url).text)[1]}
    (code,) = codes_on(client.post(url, form))
    assert "made already" in client.post(url, form, follow=True).text
    assert codes.holder_of(code) == zoe.player


def test_a_race_for_the_class_follows_the_pupils_name(teacher, league, zoe):
    race, api = make_race(teacher, league=league), Api(zoe.player)
    for nickname in ("", "Something rude"):
        joined = api.post(f"races/{race.code}/join/", {"nickname": nickname})
        assert joined.json()["me"]["nickname"] == "Zoë Okafor"
    page = f"{league.get_absolute_url()}pupils/{zoe.player.pk}/account/"
    assert "already has" in client_of(teacher).post(page, {"name": "BEN LI"}).text
    client_of(teacher).post(page, {"name": "Zoë O"})
    assert joining.seat_of(zoe.player, race).nickname == "Zoë O"


def test_moving_takes_the_card_and_the_name_along(teacher, league, zoe):
    other, _ = make_class(teacher, name="Class 6B")
    race = make_race(teacher, league=league)
    joining.join(zoe.player, race, "", NOON)
    url = f"{league.get_absolute_url()}pupils/move/?pupil={zoe.player.pk}"
    strangers, _ = make_class(make_player("Mr Kay"))
    for to in (strangers, league, other):
        client_of(teacher).post(url, {"to": to.pk})
    assert (names(league), names(strangers), names(other)) == (["Ben Li"], [], ["Zoë Okafor"])
    assert [stay.league for stay in zoe.player.memberships.current()] == [other]
    assert Api().submit("/class/", code=zoe.code)["Location"] == other.get_absolute_url()
    assert "Zoë" not in joining.seat_of(zoe.player, race).nickname
    assert_error(Api(zoe.player).get(f"races/{race.code}/"), 403, "pupil")


def test_the_export_withholds_a_daily_that_the_teacher_could_still_rank_on(teacher, league, zoe):
    daily = make_daily()
    attempt = play(zoe.player, daily)

    def exported():
        url = f"{league.get_absolute_url()}pupils/{zoe.player.pk}/data/"
        return json.loads(client_of(teacher).get(url).getvalue())

    assert exported()["pupil"]["name"] == "Zoë Okafor"
    assert [(one["board"], one["presses"]) for one in exported()["attempts"]] == [(None, None)]
    # Having finished it, a pupil can play the same board as practice.
    assert Api(zoe.player).post("practice/", {"board": str(daily.puzzle.board)}).status_code == 200
    assert [(one["board"], one["presses"]) for one in exported()["attempts"]] == [(None, None)] * 2
    play(teacher, daily)
    assert attempt.presses in [one["presses"] for one in exported()["attempts"]]


def test_a_teacher_deletes_only_their_own_pupils(teacher, league, zoe, ben):
    _, (stranger,) = make_class(make_player("Mr Kay"), "Cy")
    play(zoe.player, make_daily())
    chosen = "&".join(f"pupil={one.pk}" for one in (zoe.player, stranger.player, teacher))
    client_of(teacher).post(f"{league.get_absolute_url()}pupils/delete/?{chosen}")
    assert set(Player.objects.filter(is_pupil=True)) == {ben.player, stranger.player}
    assert Player.objects.filter(pk=teacher.pk).exists()


def test_deleting_a_class_says_whose_accounts_go_and_takes_only_those(teacher, league, zoe):
    invited = make_player("invited")
    memberships.admit(league, invited, NOON)
    play(zoe.player, make_daily())
    joining.join(zoe.player, make_race(teacher, league=league), "", NOON)
    client, url = client_of(teacher), f"{league.get_absolute_url()}delete/"
    warning = re.search(r'id="going">(.*?)</div>', client.get(url).text, re.DOTALL)[1]
    assert re.findall("<bdi>(.*?)</bdi>", warning) == ["Ben Li", "Zoë Okafor"]
    client.post(url)
    assert set(Player.objects.all()) == {teacher, invited}


@pytest.mark.parametrize("with_class", [True, False])
def test_many_pupils_vanish_at_once_and_a_job_erases_their_play(
    teacher, with_class, django_assert_max_num_queries
):
    league, cards = make_class(teacher, *["Sam"] * 20)
    daily, first = make_daily(), cards[0].player
    play(first, daily)
    joining.join(first, make_race(teacher, league=league), "", NOON)
    browser = Api(first)
    with django_assert_max_num_queries(60):
        if with_class:
            memberships.delete(teacher, league.pk)
        else:
            roster.delete(teacher, league.pk, [card.player.pk for card in cards], NOON)
    assert browser.get("account/").status_code == 401
    assert_error(Api().post("account/code-login/", {"code": cards[0].code}), 403, "wrong_code")
    assert not Racer.objects.exists()
    assert not first.memberships.exists()

    tasks.erase_dismissed_pupils()
    assert Player.objects.filter(is_pupil=True).count() < len(cards)
    while dismissing.erase_next(NOON):
        pass
    assert list(Player.objects.all()) == [teacher]
    assert not Attempt.objects.exists()
    assert Api().get(f"daily/{daily.date}/leaderboard/").json()["count"] == 0


def test_the_last_teacher_cannot_leave_pupils_behind(teacher, league):
    with pytest.raises(RuleError):
        memberships.leave(teacher, league.pk, NOON)
    assert "would have no teacher" in client_of(teacher).get("/accounts/delete/").text
    assert_error(Api(teacher).post("account/delete/", {"password": PASSWORD}), 409, "last_teacher")
    add_teacher(league, make_player("Mr Kay"))
    lifecycle.delete_account(teacher, NOON)
    assert names(league) == ["Ben Li", "Zoë Okafor"]


def test_a_pupil_is_never_made_a_teacher_or_left_with_no_class(teacher, league, zoe):
    for change in (owners.add_owner, memberships.remove):
        with pytest.raises(Conflict, match="moved, handed over or deleted"):
            change(teacher, league.pk, zoe.player.pk, NOON)
