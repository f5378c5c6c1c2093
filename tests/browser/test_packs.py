import pytest
from playwright.sync_api import expect

from puzzles.packs import editing
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    press,
    sign_in,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.desk import make_staff, url
from tests.factories import make_puzzle, winning_presses
from tests.pack_factories import make_pack


def play(page, number, cells):
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"Board {number}")
    expect(page.locator("#board .cell").first).to_be_visible()
    wait_until_unshielded(page)
    press(page, *cells)


def test_a_visitor_earns_stars_on_a_phone_and_resumes(new_page):
    first, second, _ = make_pack(3).puzzles()
    page = new_page(**SMALL_PHONE)
    page.goto("/train/")
    page.get_by_role("main").get_by_role("link", name="Packs").click()
    page.get_by_role("link", name="Corners").click()
    assert_accessible(page)
    button(page, "Start with board 1").click()
    play(page, 1, winning_presses(first, 1))
    expect(page.locator(".won-stars").get_by_role("img")).to_have_accessible_name("2 stars")
    assert_accessible(page)
    choose(page, "Next board")
    play(page, 2, second.solution[:1])
    wait_until_saved(page)

    page.goto("/packs/")
    assert_accessible(page)
    button(page, "Finish board 2").click()
    play(page, 2, second.solution[1:])
    expect(page.locator(".tally")).to_contain_text("5 of 9 stars")
    wait_until_unshielded(page)
    page.get_by_role("link", name="Corners").click()
    expect(button(page, "Continue with board 3")).to_be_visible()


def shown_order(page, selector="#pack-rows li"):
    return page.locator(selector).evaluate_all("all => all.map(one => +one.dataset.puzzle)")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@pytest.fixture
def curator(transactional_db):
    return make_staff()


def test_a_curator_picks_reorders_and_publishes(new_page, curator):
    a, b, c = (make_puzzle(par=par).pk for par in (1, 2, 3))
    page = new_page()
    sign_in(page, curator.username)
    page.goto(url("pack_changelist"))
    page.get_by_role("link", name="Make a pack").click()
    assert_accessible(page)
    page.get_by_label("Title").fill("Picks")
    button(page, "Make the pack").click()
    page.get_by_label("Tick all").check()
    assert_accessible(page)
    button(page, "Add to the pack").click()
    handles = page.locator(".handle")
    expect(handles).to_have_count(3)

    handles.first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#moved")).to_have_text("Now board 3 of 3.")
    assert shown_order(page) == shown_order(page, ".curve svg") == [b, c, a]
    handles.nth(1).drag_to(page.locator("#pack-rows li").first, target_position={"x": 20, "y": 4})
    assert shown_order(page) == [c, b, a]
    page.reload()
    button(page, "Publish").click()
    expect(page.get_by_text("Save or discard it first.")).to_be_visible()
    assert_accessible(page)
    button(page, "Save order").click()
    expect(page.get_by_role("status").first).to_have_text("Changed the order.")
    button(page, "Easiest first").click()
    assert shown_order(page) == [a, b, c]
    button(page, "Discard").click()
    button(page, "Publish").click()
    expect(button(page, "Withdraw")).to_be_visible()
    assert [one["par"] for one in page.request.get("/api/v1/packs/picks/").json()["boards"]] == [
        3,
        2,
        1,
    ]
    page.goto(url("pack_changelist"))
    assert_accessible(page)


def test_a_finger_drags_a_board(new_page, curator):
    pack = make_pack(3, published=False)
    a, b, c = editing.order_of(pack)
    page = new_page(**SMALL_PHONE)
    sign_in(page, curator.username)
    page.goto(url("pack_change", pack.pk))
    page.locator("#pack-rows").evaluate("list => list.scrollIntoView({block: 'center'})")
    start, end = (centre(page.locator(".handle").nth(place)) for place in (0, 2))
    finger = page.context.new_cdp_session(page)
    path = [start | {"y": start["y"] + (end["y"] - start["y"]) * part} for part in (0.6, 1.1)]
    for kind, points in (("Start", [start]), *(("Move", [one]) for one in path), ("End", [])):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        # Lifted at speed it would be a fling, and Chromium takes the next tap as stopping that.
        page.wait_for_timeout(150)
    expect(page.locator("#moved")).to_have_text("Now board 3 of 3.")
    with page.expect_navigation():
        button(page, "Save order").tap()
    assert editing.order_of(pack) == [b, c, a]
