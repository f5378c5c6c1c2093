import gzip
import json

import pytest

from puzzles.leagues import memberships
from puzzles.races import hosting
from puzzles.races.api import events
from puzzles.races.description import RaceJson
from tests.factories import NOON, make_player
from tests.league_factories import make_league
from tests.race_factories import GO, after, make_race, play_boards, seat_guests

pytestmark = pytest.mark.django_db


@pytest.fixture
def race():
    return make_race(make_player("teacher"), seconds=60)


def follow(client, code, query="", **headers):
    headers |= {"Accept": "text/event-stream"}
    return client.get(f"/api/v1/races/{code}/events/{query}", headers=headers)


def test_even_the_host_is_sent_the_race_as_everyone_sees_it(client, race, clock):
    seat_guests(race, "Otter")
    client.force_login(race.host)
    answer = follow(client, race.code.lower())
    _, name, data = filter(None, answer.getvalue().decode().splitlines())
    own = client.get(f"/api/v1/races/{race.code}/").json()
    sent = json.loads(data.removeprefix("data: "))
    assert (answer["Content-Type"], name) == ("text/event-stream", "event: message")
    assert sent.keys() == RaceJson.__annotations__.keys()
    assert {key: own[key] for key in sent} == sent


def test_gzip_is_only_for_a_client_that_asks_and_accepts(client, race):
    packed = follow(client, race.code, "?gzip=1", accept_encoding="gzip")
    assert race.code.encode() in gzip.decompress(packed.getvalue())
    for query, accepted in [("", "gzip"), ("?gzip=1", "identity")]:
        answer = follow(client, race.code, query, accept_encoding=accepted)
        assert race.code.encode() in answer.getvalue()


def test_a_wrong_code_is_refused_in_json(client):
    answer = follow(client, "XXXXXX")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_progress_grows_with_each_write_and_each_turn_of_the_clock(race, clock):
    def look(now):
        clock.move_to(now)
        seen.append(events._look([race.pk])[race.pk].progress)

    seen = []
    look(NOON)
    otter, _ = seat_guests(race, "Otter", "Heron")
    look(NOON)
    hosting.start(race.host, race, NOON)
    look(NOON)
    look(GO)
    play_boards(otter, race, after(1), 0)
    for seconds in (1, 60, 63):
        look(after(seconds))
    assert seen == sorted(set(seen))


def test_one_query_looks_at_every_race(race, django_assert_num_queries):
    other = make_race(race.host)
    with django_assert_num_queries(1):
        assert events._look([race.pk, other.pk, 0]).keys() == {race.pk, other.pk}


def test_a_leagues_streams_start_afresh_when_a_member_goes_but_not_when_one_comes(client, clock):
    ada, bo = make_player("ada"), make_player("bo")
    league = make_league(ada, bo)
    race = make_race(ada, league=league)

    def audience():
        return events._look([race.pk])[race.pk].audience

    at_first = audience()
    memberships.join(make_player("cy"), league.invite_code, NOON)
    assert audience() == at_first
    memberships.remove(ada, league.pk, bo.pk, NOON)
    assert audience() != at_first
    client.force_login(bo)
    assert follow(client, race.code).status_code == 403
