import json

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt
from solver import Board, Geometry, solve
from solver.symmetry import mirror, rotate
from tests.browser.actions import PHONE, assert_accessible, button, press, shown_board, token
from tests.factories import make_daily

pytestmark = pytest.mark.usefixtures("clock")

SAMPLE = "wbbb/wbbw/bbww/wwbb"
# A 3×2 board on which each press turns its own cell and the next: not symmetric.
GAME_ID = "3x2:c183060c1,a0"


def open_lab(page, query="", headline="Par 3"):
    page.goto(f"/lab/{query}")
    expect_verdict(page, headline)


def expect_verdict(page, headline):
    expect(page.locator('#verdict[aria-busy="false"] h2')).to_have_text(headline)


def paste(page, text):
    page.get_by_label("Paste a board").fill(text)
    with page.expect_response("**/lab/read/"):
        button(page, "Read it").click()


def marked(page, kind):
    return page.locator(f"#board .{kind}").evaluate_all("all => all.map(c => +c.dataset.cell)")


def test_the_example_is_solved_step_by_step_and_animated(page):
    open_lab(page)
    assert shown_board(page) == SAMPLE
    assert marked(page, "suggested") == []
    assert_accessible(page)
    button(page, "Step on").click()
    expect(page.locator("#progress")).to_have_text("Press 1 of 3 is column 3, row 1.")
    button(page, "Step on").click()
    assert shown_board(page) == str(Board.parse(SAMPLE).press(2))
    assert marked(page, "suggested") == [9]
    button(page, "Step back").click()
    assert shown_board(page) == SAMPLE
    button(page, "Solve").click()
    expect(page.locator("#progress")).to_contain_text("All white after 3 presses. Here is your")
    assert shown_board(page) == SAMPLE
    expect(page.locator("#board [data-note]")).to_have_count(3)
    expect(page.locator("#link")).to_have_value(f"{page.url}?board={SAMPLE}")


def test_a_tap_during_a_solution_brings_back_the_built_board(page):
    open_lab(page)
    for _ in range(2):
        button(page, "Step on").click()
    press(page, 9)
    assert shown_board(page) == SAMPLE
    assert marked(page, "suggested") == []
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Press").click()
    press(page, 9)
    expect_verdict(page, "Par 2")


def test_by_keyboard_alone_a_board_is_broken_explained_and_repaired(page):
    open_lab(page)
    while not token(page, 0).evaluate("cell => cell === document.activeElement"):
        page.keyboard.press("Tab")
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_verdict(page, "Unsolvable")
    broken = Board.parse(shown_board(page))
    assert str(broken) == "wwbb/wbbw/bbww/wwbb"
    assert marked(page, "flagged") == list(solve(broken).witness)
    expect(page.locator("#witness")).to_contain_text("an odd number")
    expect(page.locator("#repair-offer")).to_contain_text("the token with a gold dot")
    assert_accessible(page)
    while not button(page, "Repair it").evaluate("it => it === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_verdict(page, f"Par {solve(Board.parse(shown_board(page))).length}")
    assert marked(page, "flagged") == []
    expect(token(page, 1)).to_be_focused()


def test_on_a_phone_a_board_is_built_by_touch_and_played(new_page):
    page = new_page(**PHONE)
    open_lab(page)
    expect(page.locator("#headline")).to_be_in_viewport()
    button(page, "Clear").tap()
    expect_verdict(page, "All white")
    expect(button(page, "Play this board")).to_be_disabled()
    page.get_by_label("Columns").select_option("5")
    page.get_by_role("checkbox", name="Edges wrap").tap()
    button(page, "Hole").tap()
    token(page, 1).tap()
    button(page, "Press").tap()
    token(page, 0).tap()
    expect_verdict(page, "Par 1")
    built = "b_wwb/bwwww/wwwww/bwwww"
    assert shown_board(page) == built
    assert_accessible(page)
    button(page, "Play this board").evaluate("it => { it.click(); it.click(); }")
    page.wait_for_url("**/attempts/*/")
    assert (shown_board(page), Attempt.objects.count()) == (built, 1)
    page.go_back()
    expect_verdict(page, "Par 1")
    assert shown_board(page) == built
    expect(page.get_by_role("checkbox", name="Edges wrap")).to_be_checked()
    page.go_forward()
    expect(page.locator("#moves")).to_have_text("0")
    expect(page.locator(".shielded")).to_have_count(0)
    token(page, 0).tap()
    expect(page.get_by_role("heading", name="Solved in 1")).to_be_visible()


def test_a_drag_paints_as_one_edit_that_can_be_undone(page):
    open_lab(page, "?board=www/www/www", "All white")
    token(page, 0).hover()
    page.mouse.down()
    for cell in (1, 2, 1, 0):
        token(page, cell).hover()
    page.mouse.up()
    assert shown_board(page) == "bbb/www/www"
    press(page, 8)
    for name, rows in [("Undo", "bbb/www/www"), ("Undo", "www/www/www"), ("Redo", "bbb/www/www")]:
        button(page, name).click()
        assert shown_board(page) == rows
    button(page, "Invert").click()
    assert shown_board(page) == "www/bbb/bbb"


def test_the_verdict_follows_the_theme_at_once_while_an_answer_is_awaited(page):
    page.route("**/lab/analyse/", lambda route: None)
    page.goto("/lab/")
    expect(page.locator("#headline")).to_have_text("Solving…")
    colours = """() => ["#headline", "#facts"].map(
      (part) => getComputedStyle(document.querySelector(part)).color)"""
    page.wait_for_function(f"() => new Set(({colours})()).size === 1")
    in_light = page.evaluate(colours)
    page.emulate_media(color_scheme="dark")
    headline, muted = page.evaluate(colours)
    assert headline == muted != in_light[0]
    assert_accessible(page)


def test_a_burst_of_edits_asks_once_and_a_late_answer_is_ignored(page):
    open_lab(page, "?board=www/www/www", "All white")
    held = []
    page.route("**/lab/analyse/", lambda route: held.append(route))
    with page.expect_request("**/lab/analyse/"):
        page.evaluate(
            "for (const cell of [0, 1, 3]) document.querySelector(`[data-cell='${cell}']`).click()"
        )
    with page.expect_request("**/lab/analyse/"):
        press(page, 4)
    while len(held) < 2:
        page.wait_for_timeout(20)
    asked = [route.request.post_data_json["board"] for route in held]
    assert asked == ["bbw/bww/www", "bbw/bbw/www"]
    par = solve(Board.parse(asked[1])).length
    assert par != solve(Board.parse(asked[0])).length
    for route in reversed(held):
        with page.expect_request_finished():
            route.continue_()
        page.wait_for_timeout(100)
        expect_verdict(page, f"Par {par}")


def test_a_game_id_keeps_its_shapes_when_turned_and_shared(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_lab(page)
    paste(page, GAME_ID)
    expect_verdict(page, "Par 2")
    button(page, "Rotate").click()
    button(page, "Mirror").click()
    button(page, "Copy link").click()
    expect(page.locator("#share-status")).to_have_text("Copied.")

    friend = new_page()
    with friend.expect_response("**/lab/analyse/") as answer:
        friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expected = mirror(rotate(Board.parse(GAME_ID)))
    assert expected.as_json().items() <= answer.value.json().items()
    button(friend, "Use the usual cross").click()
    friend.wait_for_url(f"**/lab/?board={expected}")


def test_a_board_too_detailed_for_a_link_is_shared_as_text_that_pastes_back(page):
    size = 32 * 32
    shapes = tuple(1 << cell | 1 << cell // 2 for cell in range(size))
    board = Board(Geometry(32, 32, shapes=shapes)).press(5, 900)
    open_lab(page)
    paste(page, json.dumps(board.as_json()))
    expect_verdict(page, "Par 2")
    expect(button(page, "Copy as text")).to_be_visible()
    assert Board.parse(page.locator("#link").input_value()) == board
    page.reload()
    expect_verdict(page, "Par 2")
    assert Board.parse(page.locator("#link").input_value()) == board


def test_with_no_clipboard_the_link_is_selected_and_not_called_copied(page):
    page.add_init_script("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    open_lab(page)
    button(page, "Copy link").click()
    expect(page.locator("#share-status")).to_contain_text("Selected.")
    assert page.evaluate("getSelection().toString()").endswith(f"/lab/?board={SAMPLE}")


def test_pasting_names_what_is_wrong_and_offers_each_board(page, console_errors):
    open_lab(page, "?board=wbb/wb/bbb")
    expect(page.get_by_label("Paste a board")).to_have_value("wbb/wb/bbb")
    paste(page, "#OOO\n#OO#\nOO##\n##OO\n\nOOOO\nOOOO\nOOOO\nOOOO")
    expect(page.locator("#paste-status.problem")).to_contain_text("black")
    assert_accessible(page)
    assert ["400" in error for error in console_errors] == [True]
    console_errors.clear()
    page.get_by_label("Symbol for black").fill("O")
    button(page, "Read it").click()
    page.get_by_label("Board to show").select_option(index=1)
    expect_verdict(page, "Par 4")
    page.reload()
    assert shown_board(page) == "bbbb/bbbb/bbbb/bbbb"


def test_the_methods_agree_or_say_that_the_board_is_too_large(page):
    answers = page.locator('[data-figure="answer"]')
    open_lab(page)
    button(page, "Run all three").click()
    expect(answers).to_have_text(["3 presses"] * 3)
    visited = solve(Board.parse(SAMPLE), "bfs").states_visited
    expect(page.locator('[data-method="bfs"] [data-figure="states"]')).to_have_text(f"{visited:,}")
    button(page, "19×19, all black").click()
    expect(answers).to_have_text(["–"] * 3)
    expect_verdict(page, "Par 141")
    expect(page.locator("#play-status")).to_contain_text("2 to 10 cells a side, not 19×19")
    expect(button(page, "Play this board")).to_be_disabled()
    button(page, "Run all three").click()
    expect(answers).to_have_text(["141 presses", *["Too large for this method"] * 2])


def test_the_largest_boards_fit_a_phone_and_admit_an_unproven_answer(new_page):
    page = new_page(**PHONE)
    board = Board(Geometry(30, 30, wrap=True)).press(*range(0, 900, 7))
    result = solve(board)
    assert not result.proven
    open_lab(page, f"?board={board}&wrap=1", f"Solvable in {result.length} presses")
    page.get_by_label("Zoom in").tap()
    assert token(page, 0).bounding_box()["width"] > 40
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_open_daily_a_lost_connection_and_an_empty_board_are_explained(page, console_errors):
    open_lab(page, f"?board={make_daily().puzzle.rows}", "No spoilers")
    expect(button(page, "Play this board")).to_be_disabled()
    page.context.set_offline(True)
    button(page, "The classic").click()
    expect_verdict(page, "No answer yet")
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect_verdict(page, "Par 3")
    open_lab(page, "?board=b_/__", "Par 1")
    button(page, "Hole").click()
    press(page, 0)
    expect_verdict(page, "No answer")
    expect(page.locator("#facts")).to_contain_text("all holes")
    assert all("Failed to load resource" in error for error in console_errors)
    console_errors.clear()
