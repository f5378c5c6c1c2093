import pytest
from playwright.sync_api import expect

from puzzles.boards import examples
from puzzles.learn import lessons
from solver import Board, solve
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    press,
    shown_board,
)
from tests.puzzles.learn.test_pages import store_censuses
from tests.services.site import Site, wait_for

MATERIAL = lessons.material()


class Lesson:
    def __init__(self, page, name):
        page.goto(f"/learn/#{name}")
        self.page, self.board = page, f"#{name}"
        self.section = page.locator(self.board)
        self.coach = self.section.locator(".coach")

    def press(self, *cells):
        press(self.page, *cells, board=self.board)

    def click(self, name):
        button(self.section, name).click()

    def expect(self, words, *, done=False):
        expect(self.coach).to_contain_text(words)
        expect(self.section.get_by_text("Done", exact=True)).to_be_visible(visible=done)


def test_any_order_solves_the_board_and_progress_is_kept(page):
    lesson = Lesson(page, "order")
    a, b, c = MATERIAL["order"]["cells"]
    lesson.press(0)
    lesson.expect("Keep to the tokens that have a letter")
    lesson.press(a, b, c)
    lesson.expect("A, then B, then C: all white")
    lesson.click("Try another")
    lesson.press(c, a, b)
    lesson.expect("white again", done=True)
    expect(lesson.section.locator(".lit")).to_have_text(["ABC, works", "CAB, works"])
    lesson.click("Next lesson")
    page.wait_for_url("**/learn/twice/")
    page.goto("/learn/")
    expect(page.get_by_text("1 of 8 lessons done.")).to_be_visible()


def test_striking_out_pairs_keeps_the_board_white(page):
    lesson = Lesson(page, "twice")
    lesson.click("Strike out press 6, E")
    lesson.expect("Bring one E back")
    lesson.click("Strike out press 6, E")
    lesson.click("Strike out press 1, A")
    lesson.expect("Strike out another A")
    assert shown_board(page, "#twice") == str(Board(examples.WASTEFUL.geometry).press(3))
    lesson.press(3)
    lesson.expect("White, in 9 presses")
    lesson.press(7, 7, 11, 11, 15, 15)
    lesson.expect("From 11 presses down to 3, which is par", done=True)


def test_hidden_crosses_count_only_on_par(page):
    lesson = Lesson(page, "overlap")
    first, second, third = (each["cells"] for each in MATERIAL["overlap"]["rounds"])
    lesson.press(0)
    lesson.expect("That added a cross")
    lesson.press(0, *first)
    lesson.expect("White in 4 presses, but par is 2")
    for action, cells in [("Go for par", first), ("Next board", second), ("Next board", third)]:
        lesson.click(action)
        lesson.press(*cells)
    lesson.expect("All three at par", done=True)


@pytest.mark.parametrize("slip", [(), (0, 13)], ids=["as shown", "after a detour"])
def test_following_the_gold_chases_the_board_to_white(page, slip):
    lesson = Lesson(page, "chase")
    lesson.press(*slip)
    board = examples.CHASE.press(*slip)
    last_row = board.press(*lessons.chase(board)).rows[-1]
    presses = lessons.chased_solution(board)
    for cell in presses:
        expect(lesson.section.locator(".suggested").first).to_have_attribute("data-cell", str(cell))
        if cell < 5:
            expect(lesson.section.locator("tr.me")).to_have_attribute("data-last-row", last_row)
        lesson.press(cell)
    lesson.expect(f"Solved in {len(slip) + len(presses)} presses. Par is 5", done=True)


def test_a_quiet_pattern_leaves_the_board_white(page):
    lesson = Lesson(page, "quiet")
    lesson.click("Both")
    *most, last = MATERIAL["quiet"]["patterns"][2]
    lesson.press(*most)
    lesson.expect("1 dot to go")
    lesson.press(last)
    lesson.expect("16 different tokens pressed", done=True)
    assert "b" not in shown_board(page, "#quiet")


def test_laying_patterns_finds_par(page):
    lesson = Lesson(page, "shorten")
    lesson.press(*MATERIAL["shorten"]["chased"])
    lesson.expect("Solved in 15 presses. It can be done in fewer")
    for pattern in ("Columns", "Rows", "Columns"):
        lesson.click(pattern)
    lengths = [int(chip.split()[1]) for chip in lesson.section.locator(".lit").all_inner_texts()]
    assert sorted(lengths) == [5, 11, 15, 17]
    lesson.press(*solve(examples.CHASE).cells)
    lesson.expect("so par is 5", done=True)


def test_on_a_phone_the_count_on_red_stays_odd(new_page):
    lesson = Lesson(new_page(**PHONE), "witness")
    board = examples.STUCK
    for cell in (15, 5, 3, 12, 0, 10):
        lesson.section.locator(f'[data-cell="{cell}"]').tap()
        board = board.press(cell)
        count = sum(board.black >> red & 1 for red in MATERIAL["witness"]["witness"])
        expect(lesson.section.locator(".lit")).to_have_text(f"{count}, now")
    lesson.expect("it will never be zero", done=True)


def test_the_four_tests_agree_with_the_solver(page):
    lesson = Lesson(page, "sieve")
    for cell in (9, 9, *MATERIAL["sieve"]["repair"]):
        lesson.press(cell)
        solvable = solve(Board.parse(shown_board(page, "#sieve"))).solvable
        assert (lesson.section.locator(".fails").count() == 0) == solvable
    lesson.expect("All four are even", done=True)
    lesson.click("Deal 1,000 random boards")
    left = [int(text.replace(",", "")) for text in page.locator(".sift b").all_inner_texts()]
    assert left == pytest.approx([1000, 500, 250, 125, 62], abs=100)
    assert left == sorted(set(left), reverse=True)


def test_show_me_completes_every_lesson_with_the_coach_in_view_on_a_phone(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 375, "height": 667}})
    page.clock.install()
    page.goto("/learn/order/")
    for name in MATERIAL:
        onward = page.locator(f'#{name} [data-part="onward"]')
        expect(page.locator(f"#{name} .coach")).not_to_be_empty()
        for _ in range(5):
            assert_on_screen(page, onward)
            if onward.inner_text() != "Next lesson":
                onward.click()
                page.clock.run_for(12_000)
        assert page.evaluate("scrollY") == 0
        expect(onward).to_have_text("Next lesson")
        if name in ("chase", "sieve"):
            assert_accessible(page)
        onward.click()
    page.wait_for_url("**/learn/census/")
    page.goto("/learn/")
    expect(page.get_by_text("8 of 8 lessons done.")).to_be_visible()
    assert_accessible(page)


def test_the_census_ends_with_a_hardest_board_to_play(new_page):
    store_censuses()
    page = new_page(**PHONE)
    page.goto("/learn/#census")
    assert shown_board(page, "[data-hardest^='bbbbb']") == str(examples.HARDEST[1])
    assert_accessible(page)
    button(page, "Play this 4×4").tap()
    page.wait_for_url("**/attempts/*/")
    press(page, *solve(Board.parse(shown_board(page))).cells)
    expect(page.get_by_role("heading", name="Solved in 7, at par")).to_be_visible()


def test_a_new_site_s_worker_takes_the_census_unasked(tmp_path, open_browser):
    with Site(tmp_path) as site:
        page = open_browser(site.url)
        wait_for(lambda: "not ready" not in page.request.get("/learn/census/").text(), "the census")
        page.goto("/learn/census/")
        expect(page.locator("#census")).to_contain_text("One of the 7,350 hardest")
        page.goto("/learn/chasing-rows/")
        assert shown_board(page, "#chase") == str(examples.CHASE)
        page.goto("/lab/")
        expect(page.locator("#headline")).to_have_text("Par 3")
        page.close()


def test_the_rules_are_two_taps_away_and_accessible(new_page):
    page = new_page(**PHONE)
    page.goto("/lab/")
    page.get_by_role("link", name="More", exact=True).tap()
    page.get_by_role("link", name="Rules").tap()
    expect(page.get_by_role("heading", name="Fair play")).to_be_visible()
    assert_accessible(page)
