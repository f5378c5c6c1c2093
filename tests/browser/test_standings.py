from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from puzzles.core import days
from puzzles.standings import voiding
from tests.browser.actions import DESKTOP, PHONE, assert_accessible, button, sign_in, token
from tests.factories import make_daily, make_player, play
from tests.standings import crowd, make_moderator

LONG_NAME = "W" * 30


@pytest.fixture
def past_day(transactional_db):
    return make_daily(days.date_at(timezone.now()) - timedelta(days=2))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_from_ones_own_row_to_a_rivals_profile_and_solve(new_page, past_day):
    crowd(past_day, *[0] * 55)
    play(make_player("ada"), past_day, 3)
    page = new_page(**PHONE)
    sign_in(page, "ada")

    page.goto(f"/leaderboards/{past_day.date}/")
    own_row = page.get_by_role("row").filter(has_text="(you)")
    link(page, "player10").scroll_into_view_if_needed()
    edges = page.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => row.getBoundingClientRect()).map(box => [box.top, box.bottom])"
    )
    assert all(above[1] <= below[0] + 1 for above, below in pairwise(edges))
    link(page, "56th").click()
    expect(own_row).to_be_in_viewport(ratio=1)
    expect(own_row).to_contain_text("56")

    link(page, "Next").click()
    expect(page.get_by_text("50 more players are joint 1st.")).to_be_visible()
    # Each of the five has the rank for a screen reader, and only the first has room for it.
    ranks = page.get_by_role("cell", name="1", exact=True).locator("b")
    assert ranks.evaluate_all("all => all.map(b => b.offsetHeight > 1)") == [True] + [False] * 4
    link(page, "player52").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("player52")
    link(page, "Watch puzzle 1").click()
    expect(token(page, 0)).to_be_visible()


def test_ones_own_profile_leads_to_settings_and_out(page, past_day):
    play(make_player("ada"), past_day)
    sign_in(page, "ada")

    link(page, "ada").click()
    expect(link(page, "Account settings")).to_have_attribute("href", "/accounts/")
    button(page, "Sign out").click()

    expect(link(page, "Sign in").first).to_be_visible()


def test_a_moderator_hides_a_player_from_their_profile(page, past_day):
    (suspect,) = crowd(past_day, 0)
    make_moderator()
    sign_in(page, "mod")

    page.goto(suspect.get_absolute_url())
    link(page, "Moderate").click()
    page.get_by_role("link", name="Hide").click()
    page.get_by_label("Reason").fill("A second account")
    button(page, "Hide").click()
    expect(page.get_by_text("Hid 1 player.")).to_be_visible()

    page.goto("/leaderboards/all/")
    expect(page.get_by_text("Nobody is on this table yet.")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_page_is_accessible_empty_and_full(new_page, past_day, screen):
    page = new_page(**screen)
    for path in ("/leaderboards/", "/leaderboards/streaks/", "/me/"):
        page.goto(path)
        assert_accessible(page)

    yesterday, player = make_daily(past_day.date + timedelta(days=1)), make_player(LONG_NAME)
    (rival,) = crowd(past_day, 0)
    play(player, past_day, 2)
    play(player, yesterday)
    voiding.void(yesterday, "The board was shown early.", timezone.now())
    sign_in(page, LONG_NAME)
    tables = [f"{past_day.date}/", f"week/?date={past_day.date}", "month/", "all/", "streaks/"]
    for path in (*(f"/leaderboards/{table}" for table in tables), "/me/", f"/players/{rival.pk}/"):
        page.goto(path)
        assert_accessible(page)
