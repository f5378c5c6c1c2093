import csv
import io
import json
import re

import pytest
import segno

from puzzles.models.races import Racer
from puzzles.players.models import Player
from puzzles.races import hosting, joining
from solver import Board
from tests.factories import NOON, make_player
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.race_factories import after, make_race, play_boards, seat_guests

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def host():
    return make_player("teacher")


@pytest.fixture
def raced(host, clock):
    """A race that is over. Otter made par twice, and Heron gave up the second board."""
    race = make_race(host, name='Year 7/8 "final"')
    otter, heron = seat_guests(race, "Otter", "Heron")
    hosting.start(host, race, NOON)
    play_boards(otter, race, after(10), 0, 0)
    play_boards(heron, race, after(20), 0, None)
    clock.move_to(after(30))
    return race


def setup_of(page):
    return json.loads(re.search(r'<script id="setup"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.parametrize("seconds", [120, None])
def test_opening_a_link_creates_nothing_and_shows_no_board(client, host, seconds):
    race = make_race(host, seconds=seconds)
    page = client.get(race.get_absolute_url())
    assert (Player.objects.count(), Racer.objects.count()) == (1, 0)
    assert "sessionid" not in page.cookies
    assert setup_of(page)["race"]["run"] is None
    for part in ("boards/", "boards/1/"):
        assert client.get(f"/r/{race.code}/{part}").status_code == 403


@pytest.mark.parametrize("spelling", ["{}", " {} ", "https://example.org/r/{}/?from=chat"])
def test_a_code_or_a_whole_link_leads_to_the_race(client, host, spelling):
    race = make_race(host)
    typed = spelling.format(f"{race.code[:3]}-{race.code[3:]}".lower())
    assert client.get("/races/", {"code": typed}).url == f"/r/{race.code}"
    assert client.get(f"/r/{race.code.lower()}/").url == f"/r/{race.code}"


@pytest.mark.parametrize("typed", ["AAA AAA", "/", "\0"])
def test_a_wrong_code_stays_in_its_field_with_the_reason(client, typed):
    page = client.get("/races/", {"code": typed}).text
    assert f'value="{typed}"' in page
    assert 'id="code-problem"' in page


def test_guessing_codes_is_limited(client):
    answers = (client.get("/races/", {"code": "AAAAAA"}).status_code for _ in range(1000))
    assert 429 in answers


def test_the_qr_code_holds_the_link(client, host):
    race = make_race(host)
    answer = client.get(f"/r/{race.code}/qr.svg")
    drawn = segno.make_qr(f"http://testserver/r/{race.code}", error="m").svg_inline(light="#fff")
    assert answer["Content-Type"] == "image/svg+xml"
    assert re.findall(' d="(.*?)"', answer.text) == re.findall(' d="(.*?)"', drawn) != []


def test_a_pack_is_preselected_and_a_draft_is_not_offered(client):
    pack, draft = make_pack(1, "Corners"), make_pack(1, "Secret", published=False)
    page = client.get("/races/", {"pack": pack.slug}).text
    assert f'value="{pack.slug}" selected' in page
    assert 'value="pack" checked' in page
    page = client.get("/races/", {"pack": draft.slug}).text
    assert "That pack is not available" in page
    assert "Secret" not in page


def test_only_a_member_hosts_or_opens_a_league_s_race(client, host):
    league = make_league(host)
    addresses = (f"/races/?league={league.pk}", make_race(host, league=league).get_absolute_url())
    assert all(client.get(address).url.startswith("/accounts/login/") for address in addresses)
    client.force_login(make_player("outsider"))
    assert [client.get(address).status_code for address in addresses] == [404, 403]
    client.force_login(host)
    assert f'name="league" value="{league.pk}"' in client.get(addresses[0]).text
    assert client.get("/races/?league=nonsense").status_code == 404


@pytest.mark.parametrize("stays_anonymous", [False, True])
def test_an_anonymous_account_s_name_is_not_offered_or_shown(client, stays_anonymous):
    race = make_race(make_player("hermit", stays_anonymous=stays_anonymous))
    assert ("hermit" in client.get(race.get_absolute_url()).text) != stays_anonymous
    client.force_login(race.host)
    assert ('value="hermit"' in client.get(race.get_absolute_url()).text) != stays_anonymous


@pytest.mark.parametrize(("moves", "verb"), [(4, "match"), (5, "beat")])
def test_a_score_at_par_can_only_be_matched(client, host, moves, verb):
    race = make_race(host, boards=1, seconds=None)
    race.score_to_beat = moves
    race.save()
    page = client.get(race.get_absolute_url()).text
    assert f"Can you {verb} that?" in page
    assert f"Moves to {verb}" in page


def test_my_races_are_those_hosted_or_joined(client, host):
    ada = make_player()
    joining.join(ada, make_race(host, name="Joined"), "", NOON)
    make_race(ada, name="Hosted", seconds=None)
    make_race(host, name="Neither")
    client.force_login(ada)
    assert re.findall(r'<a href="/r/\w+"><bdi>(\w+)', client.get("/races/").text) == [
        "Hosted",
        "Joined",
    ]


def test_each_board_has_the_coach_s_line_and_everyone_s_presses(client, raced):
    assert "Board 2 caught most people" in client.get(f"/r/{raced.code}/boards/").text
    address, otter = f"/r/{raced.code}/boards/2/", raced.racers.get(nickname="Otter")
    for query in ({}, {"racer": otter.pk}, {"racer": "nobody"}):
        page = client.get(address, query)
        setup = setup_of(page)
        cells = [step["cell"] for step in setup["steps"] if step["cell"] is not None]
        assert len(cells) == 4
        assert not Board.from_rows(setup["position"]["board"]).press(*cells).black
        assert ("played it" in page.text) == (query.get("racer") == otter.pk)
    assert [client.get(f"/r/{raced.code}/boards/{n}/").status_code for n in (0, 3)] == [404] * 2


def test_a_racer_is_led_to_the_review_of_their_own_attempt(client, host):
    race = make_race(host, seconds=None)
    joining.join(host, race, "", NOON)
    play_boards(host, race, NOON, 0, None)
    client.force_login(host)
    attempt = joining.seat_of(host, race).run.boards.get(number=2).attempt
    page = client.get(f"/r/{race.code}/boards/2/").text
    assert f'href="{attempt.get_absolute_url()}">Review my game' in page


def test_the_csv_opens_in_a_spreadsheet(client, raced):
    answer = client.get(f"/r/{raced.code}/results.csv")
    assert answer["Content-Disposition"].endswith('"2027-02-03 Year 7_8 _final_.csv"')
    rows = csv.reader(io.StringIO(answer.text))
    assert [row[:3] for row in rows] == [
        ["\N{BYTE ORDER MARK}Rank", "Player", "Points"],
        ["1", "Otter", "200"],
        ["2", "Heron", "100"],
    ]


def test_an_anonymous_host_is_named_only_in_their_league(client, host):
    Player.objects.filter(pk=host.pk).update(stays_anonymous=True)
    client.force_login(host)
    for league, name in ((None, "Anonymous"), (make_league(host), host.username)):
        page = client.get(make_race(host, league=league).get_absolute_url())
        assert f"Hosted by <bdi>{name}</bdi>" in page.text


@pytest.mark.parametrize("seconds", [60, None])
def test_a_link_stops_inviting_once_it_has_ended(client, host, seconds):
    race = make_race(host, seconds=seconds)
    results = '<meta property="og:description" content="See the final table'
    assert results not in client.get(race.get_absolute_url()).text
    hosting.end(host, race, NOON)
    assert results in client.get(race.get_absolute_url()).text
