"""A lesson's words and its board share the screen, on a phone held sideways and on a projector."""

from random import Random

import pytest
from playwright.sync_api import expect

from puzzles.learn import course, drills
from puzzles.learn.teaching import beats_of
from tests.browser.actions import assert_accessible, button

SCREENS = {"sideways": (667, 331), "projector": (1280, 720), "large projector": (1920, 1080)}
LEAST_LETTERS = {"sideways": 14, "projector": 18, "large projector": 26}


def assert_in_view_on_every_screen(page, words, *others):
    expect(words).not_to_be_empty()
    board = page.locator(".board:visible")
    for name, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        for part in (board, words, *others):
            expect(part, f"{page.url}, {name}").to_be_in_viewport(ratio=0.99)
        left, right = board.bounding_box(), words.bounding_box()
        assert left["height"] >= height / 2
        assert left["x"] + left["width"] <= right["x"] or left["y"] + left["height"] <= right["y"]
        size = words.evaluate("words => parseFloat(getComputedStyle(words).fontSize)")
        assert size >= LEAST_LETTERS[name]
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, width]


def test_the_wordiest_step_and_a_drill_in_pencil(page, monkeypatch):
    monkeypatch.setattr(drills, "Random", lambda: Random(1))
    _, slug, number = max(
        (len(beat["say"]), lesson.slug, number)
        for lesson in course.TO_PAR.lessons
        for number, beat in enumerate(beats_of(lesson.slug), start=1)
    )
    page.goto(f"/learn/{slug}/#step-{number}")
    assert_in_view_on_every_screen(page, page.locator("#beat-coach"), page.locator("#beat-buttons"))
    assert_accessible(page)
    page.goto("/learn/two-guesses/#drill-1")
    expect(page.locator("#drill")).to_have_attribute("data-phase", "playing")
    assert_in_view_on_every_screen(page, page.locator("#drill-coach"), button(page, "Give up"))


@pytest.mark.parametrize("slug", ["twice", "sieve"])
def test_a_lesson_of_the_second_track_with_its_aids(page, slug):
    page.goto(f"/learn/{slug}/")
    task = page.locator(".lesson-text > p")
    assert_in_view_on_every_screen(page, page.locator(".coach"), task, button(page, "Show me"))
