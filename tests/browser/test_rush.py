from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from puzzles.models.runs import Run
from solver import Board, solve
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    shown_board,
    tap,
    token,
    wait_until_unshielded,
)


def reach(page, number):
    """The solution of that board, once it takes taps."""
    expect(page.locator("#rush")).to_have_attribute("data-board", str(number))
    wait_until_unshielded(page)
    return solve(Board.parse(shown_board(page))).cells


def clear(page, number):
    for cell in reach(page, number):
        tap(page, token(page, cell))


def test_a_whole_rush_on_a_phone(new_page, console_errors):
    page = new_page(**SMALL_PHONE)
    page.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000;")
    page.goto("/rush/")
    button(page, "Start").evaluate("start => { start.click(); start.click(); }")

    # With no network, the next board is there. The second half of a double tap misses it.
    (cell,) = reach(page, 1)
    expect(page.locator("#clock")).to_contain_text("2:")
    page.context.set_offline(True)
    tap(page, token(page, cell))
    page.evaluate("""() => new Promise((done) => new MutationObserver(() => {
        document.querySelector('#board .cell').click(); done();
    }).observe(document.querySelector('#rush'), {attributeFilter: ['data-board']}))""")
    clear(page, 2)
    expect(page.locator("#cleared")).to_have_text("2")
    expect(page.locator("#note")).to_contain_text("No connection")
    page.context.set_offline(False)

    # A reply is lost.
    page.route("**/presses/", lambda route: (route.fetch(), route.abort()), times=1)
    reach(page, 3)
    choose(page, "Give up")
    first, second = reach(page, 4)
    tap(page, token(page, first))
    page.reload()
    assert reach(page, 4) == (second,)
    token(page, second).focus()
    page.keyboard.press("Space")
    solution = reach(page, 5)
    expect(token(page, 0)).to_be_focused()
    expect(page.locator("#note")).to_have_text("Cleared! Board 5: par 2.")
    expect(page.get_by_role("img", name="1 of 3")).to_be_visible()
    choose(page, "Pencil")
    tap(page, token(page, 0))
    for part in ("#clock", "#board", "#give-up", "#note", "[data-part=clear-marks]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    choose(page, "Pencil")
    for cell in [cell for cell in range(25) if cell not in solution][:2]:
        tap(page, token(page, cell))
    reach(page, 6)
    choose(page, "Give up")

    expect(page.get_by_role("heading", level=1)).to_have_text("Rush 3 cleared")
    assert (Run.objects.get().score, Run.objects.get().misses) == (3, 3)
    expect(page.locator(".run-boards b")).to_have_text(
        ["Cleared", "Cleared", "Missed", "Cleared", "Missed", "Missed"]
    )
    expect(page.locator("#bests dd")).to_have_text(["3"] * 3)
    choose(page, "Share")
    assert "3 boards cleared\n🟩🟩❌🟩❌❌\n" in page.locator("#share-text").input_value()
    assert_accessible(page)
    page.locator(".run-boards .missed").first.click()
    expect(page.get_by_role("heading", name="Missed")).to_be_visible()
    page.get_by_role("link", name="Back to all the boards").click()

    # The server's clock says that the second Rush is all but over.
    choose(page, "Play again")
    reach(page, 1)
    Run.objects.filter(ended_at=None).update(ends_at=timezone.now() + timedelta(seconds=1.5))
    clear(page, 1)
    expect(page.locator("#note")).to_have_text("Time is up.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rush 1 cleared")
    console_errors[:] = [error for error in console_errors if "net::ERR_" not in error]
