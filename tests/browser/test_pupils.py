"""A teacher's cards, and pupils who take turns at one tablet."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    press,
    sign_in,
    start_daily,
    token,
)
from tests.factories import make_daily, make_player
from tests.pupil_factories import make_class

pytestmark = pytest.mark.usefixtures("clock")


def not_you(page):
    return page.get_by_role("button", name="Not you?")


def test_pasted_names_become_cards_that_print_ten_to_a_sheet(page):
    league, _ = make_class(make_player())
    sign_in(page, "ada")
    page.goto(f"{league.get_absolute_url()}pupils/")
    page.get_by_role("link", name="Add pupils").click()
    page.get_by_label("Names").fill("Class 5B\n" + "Okafor\tZoë\n" * 11)
    button(page, "Check the names").click()
    button(page, "Swap first and last names").click()
    expect(page.get_by_label("Name 2", exact=True)).to_have_value("Zoë Okafor 2")
    assert_accessible(page)
    button(page, "Add them and make their cards").click()
    expect(page.locator(".card-sheet code")).to_have_count(11)
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_a_scanned_card_signs_in_and_not_you_leaves_nothing_behind(new_page, console_errors):
    make_daily()
    league, (zoe, ben) = make_class(make_player(), "Zoë Okafor", "Ben Li")
    page, sent = new_page(**SMALL_PHONE), []
    page.on("request", lambda one: sent.append(one.headers.get("referer", "")))
    page.goto(f"/class/#{zoe.code}")
    expect(page).to_have_url(re.compile(f"{league.pk}/$"))
    assert zoe.code not in "".join(sent)

    start_daily(page)
    assert_on_screen(page, token(page, 0), token(page, 35))
    expect(not_you(page)).to_contain_text("Zoë Okafor")
    page.route("**/presses/", lambda route: route.abort())
    press(page, 0, 1)
    page.unroute("**/presses/")
    not_you(page).click()
    expect(page.get_by_label("The code on your card")).to_be_empty()
    assert Attempt.objects.get(player=zoe.player).presses == [0, 1]
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('pupil-')")
    page.go_back()
    expect(button(page, "Play")).to_be_visible()
    expect(not_you(page)).to_have_count(0)

    page.goto("/class/")
    page.get_by_label("The code on your card").fill(ben.code.lower())
    button(page, "Go to my class").click()
    expect(not_you(page)).to_contain_text("Ben Li")
    assert_accessible(page)
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]
