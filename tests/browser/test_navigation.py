"""The tab bar, what must stay clear of it, and a newcomer's first screen."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt, Puzzle
from solver import Board, Geometry
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    choose,
    press,
    start_daily,
    token,
    wait_until_unshielded,
)
from tests.factories import TODAY, make_daily
from tests.pack_factories import make_pack

pytestmark = pytest.mark.usefixtures("clock")

PLACES = ("Today", "Train", "Compete", "More")
LINE_COUNTS = """all => all.map((one) => {
  const range = document.createRange();
  range.selectNodeContents(one);
  return range.getClientRects().length;
})"""


def place(page, name):
    return page.get_by_role("navigation", name="Site").get_by_role("link", name=name)


@pytest.mark.parametrize("size", [(375, 667), (667, 375), (1280, 800)])
def test_the_four_places_are_one_tap_apart_without_scripts(new_page, size):
    make_daily()
    page = new_page(viewport={"width": size[0], "height": size[1]}, java_script_enabled=False)
    page.goto("/rules/")
    for name in PLACES:
        expect(place(page, name)).to_be_in_viewport(ratio=1)
        box = place(page, name).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        place(page, name).click()
        expect(place(page, name)).to_have_attribute("aria-current", "page")


def test_the_hubs_are_accessible_give_an_entry_one_line_and_end_above_the_bar(new_page):
    make_daily()
    page = new_page(**SMALL_PHONE)
    for path in ("/train/", "/compete/", "/more/"):
        page.goto(path)
        assert set(page.locator(".ways .small").evaluate_all(LINE_COUNTS)) == {1}, path
        assert_accessible(page)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last = page.get_by_role("link", name="API").bounding_box()
    assert last["y"] + last["height"] <= place(page, "More").bounding_box()["y"]


def test_the_bar_and_the_board_keep_clear_of_a_notch_and_a_home_indicator(new_page):
    make_daily()
    page = new_page(**SMALL_PHONE)
    insets = {"insets": {"top": 44, "bottom": 34}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    start_daily(page)
    tab = place(page, "Today").bounding_box()
    assert tab["y"] + tab["height"] == 667 - 34
    assert page.get_by_role("heading", level=1).bounding_box()["y"] >= 44
    assert_on_screen(page, page.locator("#board"), button(page, "Give up"))


def test_every_game_fits_above_the_bar(new_page):
    """A race's fit is held where a race is played."""
    make_daily()
    pack, page = make_pack(1), new_page(**SMALL_PHONE)
    for path, start in [
        ("/", "Play"),
        ("/practice/", "Wrapped"),
        ("/train/", "Start training"),
        ("/rush/", "Start"),
        (pack.get_absolute_url(), "Start with board 1"),
    ]:
        page.goto(path)
        page.get_by_role("main").get_by_role("button", name=start).first.click()
        expect(token(page, 0)).to_be_visible()
        choose(page, "Pencil")
        token(page, 0).click()
        parts = ("#board", "#give-up", "[data-part=clear-marks]")
        assert_on_screen(page, *map(page.locator, parts))
    page.goto("/lab/")
    assert_on_screen(page, page.locator("#board"), button(page, "Hole"), page.locator("#headline"))


def test_a_long_heading_takes_its_room_from_the_board(new_page):
    wrapped = Board(Geometry(6, 6, wrap=True)).press(0, 3, 8, 17, 22)
    past = make_daily(TODAY - timedelta(days=1), wrapped)
    Puzzle.objects.update(title="The long winter")
    page = new_page(**SMALL_PHONE)
    start_daily(page, past.get_absolute_url())
    assert_on_screen(page, page.get_by_text("The long winter"), button(page, "Give up"))
    assert token(page, 0).bounding_box()["width"] >= 44
    page.reload()
    assert_on_screen(page, token(page, 0), button(page, "Give up"))


def test_a_newcomer_learns_a_press_before_hearing_of_the_real_puzzle(new_page):
    make_daily()
    Puzzle.objects.update(difficulty="hard")
    page = new_page(**SMALL_PHONE)
    page.goto("/")
    main, board, coach = map(page.locator, ("main", "#intro-board", "#coach"))
    expect(page.get_by_role("heading")).to_have_text(["Make every token white"])
    assert not {"6×6", "Hard", "Par", "Undo"} & {*main.inner_text().split()}
    assert_on_screen(page, page.locator(".press-rule"), board, coach, button(page, "Play"))
    assert_accessible(page)

    press(page, 0, 8, board="#intro-board")
    expect(page.locator("#real-puzzle")).to_contain_text("6×6 · Hard", use_inner_text=True)
    assert_on_screen(page, board, page.get_by_role("figure"), page.locator("#real-puzzle"))
    assert_accessible(page)
    choose(page, "Three easy boards first")
    assert_on_screen(page, board, coach, button(page, "Next easy board"))
    assert not Attempt.objects.exists()

    choose(page, "Play")
    expect(page.get_by_role("heading", level=1)).to_have_text("Puzzle 1")
    wait_until_unshielded(page)
    assert_on_screen(page, page.locator("#board"), button(page, "Give up"))
