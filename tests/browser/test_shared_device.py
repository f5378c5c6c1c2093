"""Two people in one browser: nobody's play goes to the other, or vanishes."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from puzzles.learn.progress import progress_of
from puzzles.models import Attempt
from tests.browser.actions import (
    assert_accessible,
    button,
    choose,
    marked,
    press,
    sign_in,
    start_daily,
    token,
    wait_until_saved,
)
from tests.factories import make_daily, make_player

pytestmark = pytest.mark.usefixtures("clock")

PRESSES = "**/presses/"
SAVE = """async (entries) => {
  const { save } = await import("/static/tokenflip/js/storage.js");
  for (const [key, value] of Object.entries(entries)) save(key, value);
}"""


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(console_errors):
    yield
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]


def kinds_stored(page, area="localStorage"):
    return {key.split(":")[1] for key in page.evaluate(f"Object.keys({area})")} - {"stamps"}


def until_sent(page, kind):
    page.wait_for_function(
        "kind => !Object.keys(localStorage).some(key => key.includes(kind))", arg=kind
    )


def sign_out(page):
    page.goto("/accounts/logout/")
    with page.expect_navigation():
        button(page, "Sign out").click()


def test_a_solve_that_cannot_be_sent_is_told_of_and_waits_out_a_classmate(page):
    puzzle, _, _ = make_daily().puzzle, make_player("ada"), make_player("bob")
    sign_in(page, "ada")
    start_daily(page)
    page.route(PRESSES, lambda route: route.abort())
    press(page, *puzzle.solution)
    page.goto("/accounts/logout/")
    choose(page, "Sign out")
    expect(page.get_by_role("dialog")).to_contain_text("not saved yet")
    assert_accessible(page)
    choose(page, "Stay signed in", "Sign out")
    with page.expect_navigation():
        choose(page, "Sign out anyway")

    page.unroute(PRESSES)
    sign_in(page, "bob")
    start_daily(page)
    expect(page.locator("#moves")).to_have_text("0")
    sign_out(page)
    sign_in(page, "ada")
    expect(page.get_by_role("heading", name="Solved in 5")).to_be_visible()
    assert [solve.player.username for solve in puzzle.attempts.filter(state="solved")] == ["ada"]


def test_signing_out_sends_first_and_other_tabs_follow_and_marks_wait(page):
    puzzle, ada = make_daily().puzzle, make_player("ada")
    sign_in(page, "ada")
    start_daily(page)
    token(page, 7).click(button="right")
    page.evaluate(SAVE, {"pasted-1": "a board", "race-draft": {}, "sound": True})
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    run = {str(puzzle.attempts.get().pk): {"presses": [1, 2]}, "until": "2999-01-01"}
    other.evaluate(SAVE, {f"learned:{ada.pk}:witness:0": True, "run:1": run})
    with other.expect_navigation():
        button(other, "Sign out").click()
    assert (progress_of(ada).done, puzzle.attempts.get().presses) == ((("witness", 0),), [1, 2])

    expect(button(page, "Play")).to_be_visible()
    assert kinds_stored(page) == {"pencil", "run", "sound"}
    assert kinds_stored(page, "sessionStorage") == set()
    sign_in(page, "ada")
    expect(page.locator("#moves")).to_have_text("2")
    assert marked(page, "pencilled") == [7]


@pytest.mark.parametrize("answer", ["Add it", "Leave it out"])
def test_a_guests_waiting_board_and_lesson_follow_the_answer_at_sign_in(page, answer):
    puzzle, ada = make_daily().puzzle, make_player("ada")
    start_daily(page)
    press(page, *puzzle.solution)
    expect(page.get_by_role("heading", name="Solved in 5")).to_be_visible()
    page.route("**/offline/attempts/", lambda route: route.abort())
    board = str(uuid4())
    attempt = {"id": board, "board": ["bbw", "bww", "www"], "elapsed_ms": 0}
    waiting = {
        f"kept:{board}": {"attempt": attempt, "account": "", "isUnknown": True},
        f"outbox:{board}": {"presses": [0]},
        "learned:guest:witness:0": True,
    }
    page.evaluate(SAVE, waiting)
    sign_in(page, "ada")
    page.unroute("**/offline/attempts/")
    page.reload(wait_until="networkidle")
    assert not ada.attempts.exists()
    with page.expect_navigation(wait_until="networkidle"):
        button(page, answer).click()

    if answer == "Leave it out":
        page.goto("/learn/", wait_until="networkidle")
        expect(page.locator("#left-here")).to_be_hidden()
        sign_out(page)
        page.goto("/learn/")
    for kind in ("outbox:", "learned:"):
        until_sent(page, kind)
    owner = Attempt.objects.get(pk=board, state="solved").player
    assert (owner == ada) == (answer == "Add it")
    assert progress_of(owner).done == (("witness", 0),)


def test_what_earlier_releases_left_is_their_last_accounts_and_ages_from_now(page, clock):
    puzzle, _ = make_daily().puzzle, make_player("ada")
    sign_in(page, "ada")
    start_daily(page)
    attempt = puzzle.attempts.get().pk
    page.goto("/rules/")
    account = json.loads(page.evaluate("localStorage['tokenflip:account']"))
    left = {
        f"outbox:{attempt}": {"presses": [4], "at": 1, "account": account},
        f"pencil:{attempt}": [7],
        "race-draft": {},
    }
    page.evaluate(
        "left => { for (const key in left) localStorage[`tokenflip:${key}`] = left[key] }",
        {key: json.dumps(value) for key, value in left.items()},
    )
    page.goto("/")
    expect(page.locator("#moves")).to_have_text("1")
    wait_until_saved(page)
    assert marked(page, "pencilled") == [7]
    assert "race-draft" in kinds_stored(page)
    sign_out(page)
    assert kinds_stored(page) == {"pencil"}
    clock.shift(timedelta(days=31))
    page.goto("/rules/")
    assert kinds_stored(page) == set()
