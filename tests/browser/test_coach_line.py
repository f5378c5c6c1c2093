"""The coach's line in the review and the lab, and the editor's named shapes."""

import pytest
from playwright.sync_api import expect

from solver import Board, Geometry
from solver.coach import explain
from solver.shapes import SHAPES, with_shape
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    button,
    press,
    shown_board,
    start_daily,
    token,
)
from tests.browser.test_lab import expect_verdict, marked, open_lab
from tests.factories import make_daily, wrong_cell

pytestmark = pytest.mark.usefixtures("clock")

# Every edge has a press, so the line has a dead end and a guess.
NEEDS_A_GUESS = Board(Geometry(5, 5)).press(1, 9, 12, 15, 23)

MOUNT_TWO = """async (url) => {
  const page = document.querySelector("script[src*='play/page']").src;
  const from = (path) => import(new URL(path, page));
  const [{ Result }, { BoardView }, { Position }] =
    await Promise.all(["result.js", "../board.js", "../position.js"].map(from));
  const root = document.createElement("div");
  root.innerHTML = '<div></div><div data-part="review-controls"></div><div data-part="result">';
  const start = new Position(JSON.parse(document.getElementById("setup").textContent).attempt);
  const board = new BoardView(root.firstChild);
  const seen = [];
  const game = { url, board, start, presses: [], announce() {}, showProblem() {} };
  new Result(root, { ...game, onShown: () => seen.push("disposed of before it came") }).dispose();
  let result;
  await new Promise((onShown) => (result = new Result(root, { ...game, onShown })));
  const count = () => root.querySelectorAll("h2, #watch, [data-note]").length;
  seen.push(count() > 0);
  result.dispose();
  return [...seen, count()];
}"""


def test_the_review_shows_where_par_was_lost_and_how_to_find_it(new_page):
    puzzle = make_daily(board=NEEDS_A_GUESS).puzzle
    steps, wrong = explain(NEEDS_A_GUESS).steps, wrong_cell(puzzle)
    assert {"edge", "dead-end", "drop", "guess", "forced"} <= {step.kind for step in steps}
    page = new_page(**PHONE)
    start_daily(page)
    press(page, puzzle.solution[0], wrong, wrong, *puzzle.solution[1:])
    button(page, "Show it on the board").tap()
    assert (marked(page, "flagged"), marked(page, "pencilled")) == ([wrong], puzzle.solution[1:])

    button(page, "How to find it").tap()
    board, reason = NEEDS_A_GUESS, page.locator("#coach-line").get_by_role("status")
    for step in steps:
        expect(reason).to_contain_text(step.reason)
        expect(reason).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
        assert shown_board(page) == str(board.press(*step.tried))
        assert marked(page, "clue") == ([] if step.clue is None else [step.clue])
        if step.cell is None:
            page.keyboard.press("ArrowRight")
        else:
            token(page, step.cell).tap()
            board = board.press(step.cell)
    expect(reason).to_contain_text("All white in 5 moves.")
    assert_accessible(page)
    button(page, "Back a step").press("Escape")
    expect(button(page, "How to find it")).to_be_focused()
    assert marked(page, "band") == []

    page.reload()
    url = f"/attempts/{puzzle.attempts.get().pk}/result/"
    assert page.evaluate(MOUNT_TWO, url) == [True, 0]


def test_the_lab_coaches_and_its_editor_keeps_a_named_shape(page):
    open_lab(page, f"?board={NEEDS_A_GUESS}", "Par 5")
    button(page, "How to find it").click()
    for _ in range(2):
        button(page, "Next step").click()
    expect(page.get_by_role("link", name="Dead end")).to_have_attribute(
        "href", "/learn/dropping-a-line/"
    )
    expect(page.get_by_role("link", name="its lesson")).to_have_attribute(
        "href", "/learn/one-guess/"
    )
    button(page, "Clear").click()
    expect_verdict(page, "All white")
    assert (shown_board(page), marked(page, "flagged")) == ("/".join(["wwwww"] * 5), [])

    page.get_by_label("Each press").select_option("knight")
    page.get_by_label("Columns").select_option("6")
    page.get_by_role("checkbox", name="Edges wrap").check()
    button(page, "Hole").click()
    press(page, 8, 13, 13)
    button(page, "Press").click()
    for shape in reversed(SHAPES):
        button(page, "Clear").click()
        if shape != "knight":
            page.get_by_label("Each press").select_option(shape)
        press(page, 0)
        board = Board(with_shape(Geometry(6, 5, holes=1 << 8, wrap=True), shape)).press(0)
        named = "" if shape == "cross" else f"&shape={shape}"
        page.wait_for_url(f"**/lab/?board={board}&wrap=1{named}")
    button(page, "Undo").click()
    button(page, "Undo").click()
    expect(page.get_by_label("Each press")).to_have_value("diagonal")
