"""A pack that is published for a date, or opens a board a day. No worker runs here."""

from datetime import timedelta

import pytest
from django.urls import reverse

from puzzles.core.errors import Conflict, Missing
from puzzles.desk import curation
from puzzles.leaderboards import highlights
from puzzles.packs import editing
from puzzles.races import choosing
from puzzles.submissions import sending
from tests.api_client import Api
from tests.desk import Desk, ahead, as_shown, make_staff
from tests.factories import NOON, TODAY, at, make_player
from tests.pack_factories import make_pack, solve_board

pytestmark = pytest.mark.usefixtures("db", "clock")


def dated(opens_on, daily=False):
    pack = make_pack(title="Advent", published=False)
    editing.set_opening(pack, opens_on, daily, NOON)
    editing.publish(pack, NOON)
    return pack


def open_rows(pack):
    return ["/".join(one["board"]) for one in Api().get(f"packs/{pack.slug}/").json()["boards"]]


def test_nothing_shows_of_a_pack_until_its_midnight(clock):
    pack, api = dated(ahead(1)), Api(make_player())
    own = ["/packs/advent/", "/api/v1/packs/advent/", "/pictures/packs/advent.png"]
    lists = ["/packs/", "/api/v1/packs/", "/sitemap.xml", f"{reverse('races')}?kind=race"]

    clock.move_to(at(ahead(1), 0) - timedelta(seconds=1))
    assert [api.client.get(address).status_code for address in own] == [404] * 3
    assert not any("advent" in api.client.get(address).text for address in lists)
    assert api.post("packs/advent/boards/1/").status_code == 404
    assert highlights.of(None, NOON).most_stars == 0
    with pytest.raises(Missing):
        choosing.from_pack(pack.slug, NOON)

    clock.move_to(at(ahead(1), 0))
    assert [api.client.get(address).status_code for address in own] == [200] * 3
    assert all("advent" in api.client.get(address).text for address in lists)
    assert len(open_rows(pack)) == 3


def test_one_board_opens_each_day_from_the_day_of_publishing(clock):
    pack, api = dated(None, daily=True), Api(make_player())
    rows = [puzzle.rows for puzzle in pack.puzzles()]
    for count in (1, 2, 3):
        clock.move_to(now := at(ahead(count - 1)))
        assert open_rows(pack) == rows[:count]
        assert [one.rows for one in choosing.from_pack(pack.slug, now).puzzles] == rows[:count]
        assert api.post(f"packs/advent/boards/{count}/").status_code == 200
        assert api.post(f"packs/advent/boards/{count + 1}/").status_code == 404
        for page in ("/packs/advent/", "/packs/"):
            shown = api.client.get(page).text
            assert shown.count('<svg class="thumbnail') == count + (page == "/packs/")
        [listed] = api.get("packs/").json()["results"]
        following = str(ahead(count)) if count < 3 else None
        assert (listed["coming"], listed["next_opens_on"]) == (3 - count, following)


def test_a_result_leads_to_no_unopened_board():
    pack, ada = dated(TODAY, daily=True), make_player()
    attempt = solve_board(ada, pack, 1)
    result = Api(ada).client.get(reverse("attempt_result", args=[attempt.pk])).text
    assert "2 more boards will open" in result
    assert "Next board" not in result
    assert "every board of this pack" not in result


def test_an_unopened_board_is_kept_from_the_calendar_and_not_given_away_to_a_sender():
    first, second, _ = dated(TODAY, daily=True).puzzles()
    with pytest.raises(Conflict, match="in a pack"):
        curation.assign(second, ahead(1), NOON)
    with pytest.raises(Conflict, match="Advent"):
        sending.examine(None, first.board, NOON)
    assert sending.examine(None, second.board, NOON).key == second.key


def test_boards_open_by_their_place():
    pack = dated(ahead(-1), daily=True)
    puzzles, order = pack.puzzles(), editing.order_of(pack)
    editing.reorder(pack, order[::-1], order)
    assert open_rows(pack) == [puzzles[2].rows, puzzles[1].rows]


def test_a_curator_sets_the_day_and_an_outdated_page_can_neither_undo_it_nor_publish():
    pack, carol, dan = make_pack(published=False), Desk(), Desk(make_staff("dan"))
    opened = as_shown(carol.get("pack_change", pack.pk))
    assert (
        "within 50 years" in dan.post("pack_change", pack.pk, title="A", opens_on="9999-12-31").text
    )
    dan.post("pack_change", pack.pk, **opened | {"opens_on": ahead(2), "opens_daily": "on"})

    assert (
        "Someone else changed this"
        in carol.post("pack_change", pack.pk, **opened | {"title": "Mine"}).text
    )
    assert "not published" in carol.say("pack_publish", pack.pk, **opened)
    fresh = as_shown(carol.get("pack_change", pack.pk))
    assert "to open on Friday 5 February" in carol.say("pack_publish", pack.pk, **fresh)
    assert "from Friday 5 February 2027 to Sunday 7" in carol.get("pack_change", pack.pk).text
    assert "Saved" in carol.say("pack_change", pack.pk, **fresh | {"description": "New"})
    assert Api().get("packs/").json()["results"] == []
    tested = carol.post("pack_test", pack.pk, puzzle=pack.puzzles()[2].pk)
    assert tested.context["heading"] == "Board 3"
