"""The board by keyboard, by touch and without colour."""

import pytest
from playwright.sync_api import expect

from puzzles.standings import voiding
from solver import Board, Geometry
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    button,
    press,
    shown_board,
    start_daily,
    tap,
    token,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.factories import NOON, make_daily

pytestmark = pytest.mark.usefixtures("clock")


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.innerText") == name:
            return
    pytest.fail(f"Tab never reached {name}")


def test_the_keyboard_alone_plays_and_reviews_and_everything_is_spoken(page):
    make_daily(board="wbbb/wbbw/bbww/wwbb")
    keys = page.keyboard
    page.goto("/")
    tab_to(page, "Play")
    # Enter once more, in the very moment that the board takes the focus.
    page.evaluate("addEventListener('focusin', ({ target }) => target.click(), { once: true })")
    keys.press("Enter")
    expect(token(page, 0)).to_be_focused()
    wait_until_unshielded(page)
    expect(page.locator("#moves")).to_have_text("0")
    expect(page.get_by_role("grid", name="Board, 4 by 4")).to_be_visible()
    for key in ("ArrowLeft", "End", "ArrowLeft"):
        keys.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("column 3, row 1, black")
    expect(page.locator("#board .reached")).to_have_count(4)
    keys.press("m")
    expect(page.locator(":focus")).to_have_accessible_name("column 3, row 1, black, pencil mark")
    keys.press("Space")
    expect(page.locator(":focus")).to_have_accessible_name("column 3, row 1, white")
    expect(page.locator("#announcer")).to_have_text("1 move, 5 black.")

    keys.press("Tab")
    expect(button(page, "Undo")).to_be_focused()
    keys.press("Shift+Tab")
    expect(token(page, 2)).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft", "Space", "ArrowDown", "ArrowRight", "Enter"):
        keys.press(key)
    expect(page.locator("#announcer")).to_have_text("Solved in 3 moves.")
    expect(page.get_by_role("heading", name="Solved in 3, at par")).to_be_focused()

    tab_to(page, "Keep training")
    keys.press("Tab")
    expect(page.get_by_role("slider")).to_be_focused()
    keys.press("Home")
    assert shown_board(page) == "wbbb/wbbw/bbww/wwbb"


def test_quick_taps_on_a_large_board_all_count_and_nothing_zooms_or_scrolls(new_page):
    puzzle = make_daily(side=10).puzzle
    page = new_page(**PHONE)
    start_daily(page)
    for cell in (44, 45, 57, 57):
        tap(page, token(page, cell))
        page.wait_for_timeout(100)
    wait_until_saved(page)
    assert puzzle.attempts.get().presses == [44, 45, 57, 57]
    assert token(page, 44).bounding_box()["width"] >= 30
    assert page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".under-controls")).to_be_in_viewport(ratio=1)

    screen = page.context.new_cdp_session(page)
    for gap in range(20, 140, 10):
        fingers = [{"x": 180 - gap, "y": 330, "id": 0}, {"x": 180 + gap, "y": 330, "id": 1}]
        phase = "touchStart" if gap == 20 else "touchMove"
        screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => visualViewport.scale > 1.3")


def test_tap_to_confirm_needs_two_taps_and_is_remembered(new_page):
    make_daily(side=10)
    page = new_page(**PHONE)
    start_daily(page)
    page.get_by_label("Tap once to aim").check()
    page.reload()
    token(page, 11).tap()
    token(page, 12).tap()
    expect(page.locator("#board .reached")).to_have_count(5)
    expect(page.locator("#moves")).to_have_text("0")
    token(page, 12).tap()
    expect(page.locator("#moves")).to_have_text("1")


def test_pencil_marks_turn_nothing_cost_nothing_and_survive_a_reload(page):
    puzzle = make_daily().puzzle
    start_daily(page)
    button(page, "Pencil").click()
    press(page, 3, 4, 5, 5)
    page.reload()
    token(page, 9).click(button="right")
    expect(page.locator("#board .pencilled")).to_have_count(3)
    assert shown_board(page) == puzzle.rows
    assert puzzle.attempts.get().presses == []


@pytest.mark.parametrize(
    "geometry",
    [
        Geometry(4, 3, holes=0b100010),
        Geometry(5, 2, wrap=True),
        Geometry(2, 2, shapes=(0b1001, 0b0010, 0b0110, 0b1000)),
    ],
    ids=["holes", "narrow wrap", "shapes"],
)
def test_the_browser_turns_the_same_tokens_as_the_server(page, geometry):
    board = Board(geometry).press(0, 2)
    make_daily(board=board)
    start_daily(page)
    for cell in filter(geometry.has_token, range(geometry.size)):
        press(page, cell)
        assert shown_board(page) == str(board.press(cell))
        press(page, cell)


@pytest.mark.parametrize("mode", ["forced colours", "forced dark", "inverted regardless"])
def test_black_tokens_differ_by_a_ring_as_well_as_by_colour(new_page, mode):
    make_daily(board="bbw/bwb/wbb")
    # Told to darken while it prefers light, Chromium ignores the page's refusal, as some apps do.
    is_inverted = mode == "inverted regardless"
    page = new_page(reduced_motion="reduce", color_scheme="light" if is_inverted else "dark")
    if mode == "forced colours":
        page.emulate_media(forced_colors="active")
    else:
        screen = page.context.new_cdp_session(page)
        screen.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    start_daily(page)
    page.mouse.move(0, 0)
    black, white = (greys_from_centre(page, token(page, cell)) for cell in (1, 2))
    assert max(black) - max(black[0], black[-1]) > 70
    assert max(white) - min(white) < 30
    assert is_inverted or (black[0] < 80 and min(white) > 200)


def greys_from_centre(page, cell):
    """Brightness from a token's centre towards its rim, as it is painted."""
    return page.evaluate(
        """async bytes => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
            canvas.filter = "grayscale(1)";
            canvas.drawImage(image, 0, 0);
            const { width, height } = image;
            const line = canvas.getImageData(width / 2, height / 2, width * 0.3, 1);
            return [...line.data].filter((_, index) => index % 4 === 0);
        }""",
        list(cell.screenshot()),
    )


@pytest.mark.parametrize(("width", "height"), [(667, 375), (844, 390), (360, 640)])
def test_the_board_and_its_controls_fit_a_phone_either_way_up(new_page, width, height):
    voiding.void(make_daily(side=10), "A notice pushes everything down the page.", NOON)
    page = new_page(**PHONE | {"viewport": {"width": width, "height": height}})
    start_daily(page)
    for part in (page.locator("#board"), button(page, "Undo"), button(page, "Hint")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)


def test_two_digit_notes_fit_their_discs_on_the_largest_board(new_page):
    make_daily(side=10)
    page = new_page(**PHONE)
    start_daily(page)
    disc, digits = token(page, 0).evaluate(
        """cell => {
            cell.dataset.note = "28";
            const { width, font } = getComputedStyle(cell, "::after");
            const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
            return [parseFloat(width), ruler.measureText("28").width];
        }"""
    )
    assert 14 < digits < disc < token(page, 0).bounding_box()["width"]
