"""A teacher and three pupils, from pasted names to the grid."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.models.assignments import Assignment
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    press,
    sign_in,
    token,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.factories import make_daily, make_player, wrong_cell

pytestmark = pytest.mark.usefixtures("clock")

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def take_the_tablet(tablet, code):
    tablet.get_by_label("The code on your card").fill(code)
    button(tablet, "Go to my class").click()


def play(tablet, opener, *cells):
    with tablet.expect_navigation():
        button(tablet, opener).click()
    expect(token(tablet, 0)).to_be_visible()
    wait_until_unshielded(tablet)
    press(tablet, *cells)


def hand_it_on(tablet):
    tablet.get_by_role("button", name="Not you?").click()


def test_a_teacher_follows_three_pupils_who_share_a_tablet(new_page):
    make_daily()
    make_player("teacher")
    teacher, tablet = new_page(**SMALL_PHONE), new_page(**TABLET)
    sign_in(teacher, "teacher")
    teacher.goto("/leagues/?kind=class#start")
    teacher.locator("#start").get_by_label(re.compile("name", re.IGNORECASE)).first.fill("5B")
    button(teacher, "Create class").click()
    link(teacher, "Add pupils").click()
    teacher.get_by_label("Names").fill("Name\n1. Ruiz, Ana\n\n2. Li, Ben\n3. Okafor, Zoë\n")
    choose(teacher, "Check the names", "Add them and make their cards")
    expect(teacher.locator(".card-sheet code")).to_have_count(3)
    ana, ben, zoe = teacher.locator(".card-sheet code").all_inner_texts()

    teacher.goto("/leagues/")
    link(teacher, "5B").click()
    link(teacher, "Set homework").click()
    teacher.get_by_label("Title").fill("For Friday")
    teacher.get_by_label("How many boards").fill("2")
    teacher.get_by_label("Due date").fill("2027-02-05")
    teacher.get_by_label("Allow help").uncheck()
    button(teacher, "Set homework").click()
    expect(teacher.locator("#summary")).to_contain_text("Not begun 3")
    first, second = (board.puzzle for board in Assignment.objects.get().boards.all())

    tablet.goto("/class/")
    take_the_tablet(tablet, ana)
    expect(tablet.get_by_text("Due on Friday 5 February.")).to_be_visible()
    assert_accessible(tablet)
    play(tablet, "Start with board 1", *first.solution)
    play(tablet, "Next board", *second.solution)
    expect(tablet.get_by_text("You have finished this homework.")).to_be_visible()
    hand_it_on(tablet)

    take_the_tablet(tablet, ben)
    play(tablet, "Start with board 1", *first.solution)
    play(tablet, "Next board", wrong_cell(second))
    expect(button(tablet, "Hint")).to_be_hidden()
    wait_until_saved(tablet)
    hand_it_on(tablet)

    take_the_tablet(tablet, zoe)
    expect(button(tablet, "Start with board 1")).to_be_visible()
    hand_it_on(tablet)

    take_the_tablet(tablet, ben)
    play(tablet, "Carry on with board 2")
    expect(tablet.locator("#moves")).to_have_text("1")
    choose(tablet, "Give up", "Yes, give up")
    expect(tablet.get_by_text("Your teacher has turned help off")).to_be_visible()

    # The teacher's page has been open all along.
    expect(teacher.get_by_text("Board 2 has stopped 1 pupil.")).to_be_visible()
    expect(teacher.locator("#rows th")).to_have_text(
        ["Ana RuizDone", "Ben LiStuck", "Zoë OkaforNot begun"]
    )
    assert_accessible(teacher)
    link(teacher, "Gave up").click()
    expect(teacher.get_by_role("heading", name="Gave up after 1 move.")).to_be_visible()
    expect(teacher.get_by_role("heading", name="How to find it")).to_be_visible()
    expect(teacher.locator("#step")).to_have_value("1")
    link(teacher, "Back to the grid").click()

    link(teacher, "Worksheet").click()
    expect(teacher.locator("figure")).to_have_count(2)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == 1
