"""The projector with a full room. The live server is WSGI, so the page has to poll."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from puzzles.races import hosting
from tests.browser.actions import assert_accessible, fill_account_form, sign_in
from tests.factories import NOON, make_player
from tests.race_factories import make_race, play_boards, seat_guests

FITS = "() => document.documentElement.scrollHeight <= innerHeight"


def test_the_host_runs_a_crowded_race_from_the_projector(page, console_errors):
    host, now = make_player("teacher"), timezone.now()
    race = make_race(host, boards=3, seconds=600, now=now)
    otter, *_ = seat_guests(race, "Otter", *(f"Long-named racer {n}" for n in range(59)), now=now)
    sign_in(page, "teacher")
    page.goto(f"/r/{race.code.lower()}/projector/")
    seat_guests(race, "Heron", now=now)
    expect(page.locator("#names li").first).to_have_text("Heron")
    shown = page.locator("#names li").count()
    expect(page.locator("#more-names")).to_have_text(f"And {61 - shown} more.")
    assert page.evaluate(FITS)
    assert_accessible(page)

    start = page.get_by_role("button", name="Start the race")
    page.context.clear_cookies(name="sessionid")
    start.click()
    fill_account_form(page, "teacher", "Sign in")
    expect(page.locator("#names li").first).to_have_text("Heron")
    start.dblclick()
    expect(page.get_by_role("status")).to_be_empty()
    expect(page.locator("#count")).to_be_visible()
    race.refresh_from_db()
    assert race.starts_at > now + hosting.COUNTDOWN
    expect(page.locator("#lanes li")).to_have_count(10)
    play_boards(otter, race, race.starts_at + timedelta(seconds=1), 0, None)
    leader = page.locator("#lanes li").first
    expect(leader).to_have_text("1Otter100")
    expect(leader.locator("i")).to_have_class(["par", "given-up", "in-play"])
    assert page.evaluate(FITS)
    assert_accessible(page)

    hosting.end(host, race, timezone.now())
    expect(page.locator("#podium .name")).to_have_text(["Otter"])
    assert_accessible(page)
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: race.code not in url)
    expect(page.locator("#names li").first).to_have_text("Heron")
    race.refresh_from_db()
    console_errors[:] = [error for error in console_errors if "403" not in error]
    assert page.url.endswith(f"/r/{race.rematch.code}/projector/")


def test_a_challenges_tie_is_one_rank_on_its_page_and_on_the_projector(page, clock):
    race = make_race(make_player("teacher"), boards=1, seconds=None)
    guests = seat_guests(race, "Otter", "Heron", "Lynx")
    for guest, over_par in zip(guests, (0, 0, 2), strict=True):
        play_boards(guest, race, NOON, over_par)
    sign_in(page, "teacher")

    for route, rows in (("race", "#standings tr"), ("race_projector", "#lanes li")):
        page.goto(reverse(route, args=[race.code]))
        expect(page.locator(f"{rows} .rank")).to_have_text(["1", "1", "3"])
        expect(page.locator(".ties-above")).to_have_count(1)
        expect(page.locator(".ties-below")).to_have_count(1)
        assert_accessible(page)
