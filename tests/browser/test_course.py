"""The first track, on a phone."""

from random import Random

import pytest
from playwright.sync_api import expect

from puzzles.learn import course, drills, progress
from puzzles.learn.teaching import beats_of
from solver import Board, solve
from solver.coach import follow
from solver.sure_method import sure_step
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    press,
    shown_board,
    sign_in,
)
from tests.factories import NOON, make_player


@pytest.fixture
def phone(new_page, monkeypatch):
    monkeypatch.setattr(drills, "Random", lambda: Random(1))
    viewport = {"width": 375, "height": 667}
    return new_page(**PHONE | {"viewport": viewport}, reduced_motion="reduce")


def choose(page, name):
    expect(page.locator(".shielded")).to_have_count(0)
    assert_on_screen(page, button(page, name))
    button(page, name).click()


def expect_coach(page, words):
    coach = page.locator(".says:visible")
    expect(coach).to_contain_text(words)
    assert_on_screen(page, coach, page.locator(".board:visible"))


def drill_board(page):
    expect(page.locator("#drill")).to_have_attribute("data-phase", "playing")
    expect(page.locator(".shielded")).to_have_count(0)
    return Board.parse(shown_board(page))


def test_a_lesson_answers_wrong_taps_and_its_drills_keep_their_place(phone):
    phone.goto("/learn/")
    phone.get_by_role("link", name="Start", exact=True).click()
    press(phone, 0, board="#beat-board")
    expect_coach(phone, "Not quite")
    for index, beat in enumerate(beats_of("crosses")):
        if index == 3:
            phone.reload()
            expect_coach(phone, "looks like a T")
            assert_accessible(phone)
        press(phone, *(group[0] for group in beat["wanted"]), board="#beat-board")
        for choice in beat["choices"]:
            choose(phone, choice["label"])

    board = drill_board(phone)
    press(phone, 0)
    expect_coach(phone, "flipped a white token to black")
    choose(phone, "Try again")
    expect_coach(phone, "Two crosses")
    first, second = solve(drill_board(phone)).cells
    press(phone, first)
    phone.reload()
    assert drill_board(phone) == board.press(first)
    press(phone, second)
    expect_coach(phone, "Solved at par")
    for _ in range(2):
        choose(phone, "Next drill")
        press(phone, *solve(drill_board(phone)).cells)
        expect_coach(phone, "Solved at par")
    choose(phone, "Next lesson")
    phone.wait_for_url("**/learn/false-crosses/*")
    phone.goto("/learn/")
    expect(phone.get_by_text("1 of 12 lessons done.")).to_be_visible()


def test_a_guess_is_rubbed_out_and_the_coach_can_take_over(phone):
    phone.goto("/learn/dropping-a-line/#drill-1")
    board = drill_board(phone)
    wrong = max((follow(board, "top", [cell]).presses for cell in range(5)), key=len)
    choose(phone, "Guess")
    press(phone, *wrong[:6])
    expect_coach(phone, "more marks than par. Rub out the guess")
    assert_on_screen(phone, button(phone, "Rub out guess"))
    assert_accessible(phone)
    choose(phone, "Give up")
    choose(phone, "Yes, give up")
    expect(phone.locator("#drill-line")).to_contain_text("Step 1 of")
    choose(phone, "Close")
    expect(button(phone, "Show me how")).to_be_visible()
    choose(phone, "Try again")
    assert drill_board(phone) == board
    press(phone, *solve(board).cells)
    expect_coach(phone, "Now play your marks")
    choose(phone, "Play my marks")
    expect_coach(phone, "Solved at par")


def test_a_hint_in_the_corners_lesson_points_at_a_corner(phone):
    phone.goto("/learn/corners/#drill-1")
    board = drill_board(phone)
    choose(phone, "Hint")
    expect(phone.get_by_text("Look at the highlighted corner.").first).to_be_visible()
    choose(phone, "Tell me more")
    expect(phone.get_by_text("The ringed corner is black").first).to_be_visible()
    assert drill_board(phone) == board


def test_the_last_drill_leads_on_to_the_daily_and_to_practice(phone):
    steps = [{"lesson": one.slug, "step": n} for one in course.TO_PAR.lessons for n in one.steps]
    progress.record(make_player(), steps[:-1], NOON)
    sign_in(phone, "ada")
    phone.goto("/learn/")
    phone.get_by_role("link", name="Continue").click()
    board = drill_board(phone)
    while not board.is_solved:
        step = sure_step(board)
        if step.stage == "fix":
            expect_coach(phone, "Press on top")
            expect(phone.locator("#fixes .applies")).to_have_count(2 * len(step.area))
        press(phone, *step.cells)
        board = board.press(*step.cells)
    choose(phone, "Finish")
    for name in ("Play today’s puzzle", "Practise on more boards"):
        expect(phone.get_by_role("link", name=name)).to_be_in_viewport()
    phone.goto("/learn/")
    expect(phone.get_by_role("heading", name="Your method")).to_be_visible()
