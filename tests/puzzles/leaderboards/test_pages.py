import re

import pytest

from puzzles.accounts import lifecycle
from tests.factories import TODAY, days_ago, make_daily, make_player, play
from tests.standings import crowd

pytestmark = pytest.mark.usefixtures("db", "clock")

PAGES = [f"/leaderboards/{tab}" for tab in ("", "week/", "month/", "all/", "streaks/")]


@pytest.mark.parametrize("path", [*PAGES, "/me/"])
def test_any_page_number_or_date_gets_an_answer(client, path):
    ada = make_player()
    play(ada, make_daily())
    client.force_login(ada)

    for page in ("0", "-3", "two", "\0", "9" * 40):
        assert client.get(path, {"page": page}).context["page"].number == 1
    for day in ("0001-01-01", "9999-12-31", "2027-02-30", "\0", ""):
        assert client.get(path, {"date": day}, follow=True).status_code in (200, 400, 404)


def test_stepping_between_days_skips_a_date_with_no_daily(client):
    first = make_daily(days_ago(3))
    make_daily()
    make_daily(days_ago(-1), published=False)

    today, earliest = client.get("/leaderboards/"), client.get(f"/leaderboards/{first.date}/")

    assert today.context["earlier_url"] == f"/leaderboards/{first.date}/"
    assert earliest.context["later_url"] == f"/leaderboards/{TODAY}/"
    assert not today.context["later_url"]
    assert not earliest.context["earlier_url"]
    for missing, nearest in ((days_ago(400), first.date), (days_ago(-1), TODAY)):
        page = client.get("/leaderboards/", {"date": missing}, follow=True)
        assert page.context["day"] == nearest
        assert "This is the nearest." in page.text
    assert client.get(f"/leaderboards/{days_ago(400)}/", follow=True).context["day"] == first.date


def test_a_day_marks_the_viewer_in_its_histogram_and_gives_the_share_at_par(client):
    players = crowd(make_daily(), 0, 0, 0, 1, 1, 6, 9, 30)
    client.force_login(players[3])

    page = client.get("/leaderboards/")

    assert [bar.value for bar in page.context["bars"]] == [3, 2, 0, 0, 0, 0, 3]
    assert [bar.label for bar in page.context["bars"] if bar.marked] == ["+1"]
    assert "<dt>Reached par</dt><dd>38%</dd>" in page.text


@pytest.mark.parametrize("path", [*PAGES, "/me/"])
def test_a_name_stays_text(client, path):
    odd = make_player("<b>odd</b>")
    play(odd, make_daily())
    client.force_login(odd)

    text = client.get(path).text

    assert "&lt;b&gt;odd" in text
    assert "<b>odd" not in text


def test_each_viewer_gets_their_own_rows_and_a_rename_shows_at_once(client):
    first, second = crowd(make_daily(), 0, 1)

    def seen_by(player):
        client.force_login(player)
        page = client.get("/leaderboards/").text
        return re.findall(r"<bdi>(\w+)</bdi></a> \(you\)", page), re.findall(r'"Watch (\w+)"', page)

    assert seen_by(first) == (["player0"], ["player1"])
    assert seen_by(second) == (["player1"], ["player0"])
    assert seen_by(make_player("latecomer")) == ([], [])
    lifecycle.rename(first, "renamed")
    assert seen_by(second) == (["player1"], ["renamed"])
