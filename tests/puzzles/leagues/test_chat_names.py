"""A chat is outside the league, so an anonymous member is named there only by their own choice."""

import re

import pytest

from puzzles.core import anonymity
from puzzles.leagues import memberships
from tests.api_client import Api, assert_error
from tests.factories import NOON, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league
from tests.puzzles.leagues.test_chat_posts import connect, work

pytestmark = pytest.mark.usefixtures("db", "clock")

SEASON_OVER = at(days_ago(-5), 1)


@pytest.fixture
def shy(client):
    player = make_player("shy")
    anonymity.choose(player, anonymous=True)
    client.force_login(player)
    return player


@pytest.fixture
def owner():
    return make_player("ada")


@pytest.fixture
def league(owner, shy, chat):
    league, sunday = make_league(owner, shy), make_daily(days_ago(-4))
    play(shy, sunday)
    play(owner, sunday, over_par=1)
    connect(owner, league, chat.like_slack)
    return league


def form_on_the_page(client, league):
    page = client.get(league.get_absolute_url()).text
    return dict(re.findall(r'name="(chat|named)" value="([^"]+)"', page))


def send(client, league, form):
    return client.post(f"{league.get_absolute_url()}chat-name/", form, follow=True).text


def winners_posted(chat, clock):
    work(clock, SEASON_OVER)
    day, season = chat.texts
    assert "2. ada" in day
    return set(re.findall(r"(?:1\.|🏆) (\w+)", day + season))


def test_they_are_told_and_are_anonymous_there(league, client, chat, clock):
    assert f"a chat at {chat.host}. You are shown" in client.get(league.get_absolute_url()).text
    assert winners_posted(chat, clock) == {"Anonymous"}


def test_they_are_named_once_they_agree(league, client, chat, clock):
    send(client, league, form_on_the_page(client, league))
    assert winners_posted(chat, clock) == {"shy"}


def test_they_can_change_their_mind(league, client, chat, clock):
    for _ in range(2):
        send(client, league, form_on_the_page(client, league))
    assert winners_posted(chat, clock) == {"Anonymous"}


def test_agreeing_to_one_chat_is_not_agreeing_to_the_next(owner, league, client, chat, clock):
    form = form_on_the_page(client, league)
    send(client, league, form)
    clock.shift(60)
    connect(owner, league, f"{chat.like_slack}2")
    assert "nothing was saved" in send(client, league, form)
    assert winners_posted(chat, clock) == {"Anonymous"}


def test_copied_standings_name_them_only_once_they_agree(owner, shy, league, clock):
    clock.move_to(at(days_ago(-4), 13))
    theirs, home = Api(shy), f"leagues/{league.pk}/"

    def copied():
        text = Api(owner).get(f"{home}season/").json()["text"]
        assert Api(owner).client.get(f"/{home}").context["standings_text"] == text
        return text

    assert "1. Anonymous" in copied()
    state = theirs.get(f"{home}chat-name/").json()
    assert not state["named"]
    assert_error(theirs.post(f"{home}chat-name/", {"named": True}), 409, "chat_changed")
    assert theirs.post(f"{home}chat-name/", {"named": True, "chat": state["chat"]}).json()["named"]
    assert "1. shy" in copied()
    assert not theirs.post(f"{home}chat-name/", {"named": False}).json()["named"]
    assert "shy" not in copied()


def test_consent_ends_with_their_stay(shy, league, client, chat, clock):
    send(client, league, form_on_the_page(client, league))
    memberships.leave(shy, league.pk, NOON)
    memberships.join(shy, league.invite_code, NOON)
    assert winners_posted(chat, clock) == {"Anonymous"}
