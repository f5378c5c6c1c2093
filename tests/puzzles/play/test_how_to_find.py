from html import unescape
from re import search

import pytest

from puzzles.models import Attempt
from puzzles.play import attempts, review
from puzzles.play.views import press_commentary
from solver import Board
from solver.coach import explain
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_daily, make_player, make_puzzle, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]

# Its only shortest solution is 2, 9 and 14.
SAMPLE = "wbbb/wbbw/bbww/wwbb"


def given_up(api, body):
    attempt_id = api.post("practice/", body).json()["id"]
    api.post(f"attempts/{attempt_id}/give-up/")
    return attempt_id


@pytest.mark.parametrize(
    ("presses", "sentence", "remaining"),
    [
        ([], "", None),
        ([14, 2, 9], "", None),
        ([9], "Every press was right, and 2 more would have reached par.", None),
        ([0, 0, 2, 9, 14], "Press 1, at column 1, row 1, left the way to par.", (2, 9, 14)),
        ([2, 2, 2, 9, 14], "Press 2, at column 3, row 1, took back a right press.", (9, 14)),
        ([0, 0, 2, 9, 5], "Press 5, at column 2, row 2, left the way to par.", (14,)),
    ],
)
def test_the_review_says_where_the_shortest_solution_was_left(presses, sentence, remaining):
    player = make_player()
    attempt = attempts.start(player, make_puzzle(SAMPLE), Attempt.Kind.PRACTICE, NOON)
    attempt = attempts.add_presses(player, attempt.pk, 0, presses, NOON)
    if not attempt.has_ended:
        attempt = attempts.give_up(player, attempt.pk, NOON)
    looked_back = review.review_of(player, attempt, NOON)
    assert press_commentary.where_it_left_par(looked_back) == sentence
    assert (looked_back.departure and looked_back.departure.remaining) == remaining


def test_a_dailys_explanation_is_withheld_for_as_long_as_its_review():
    daily, api = make_daily(), Api()
    rival, attempt = play(make_player("rival"), daily), api.start(daily)
    paths = [f"attempts/{attempt['id']}/review/", f"solves/{rival.pk}/"]
    for path in paths:
        assert_error(api.get(path), 403, "withheld")
    asked = {"board": daily.puzzle.rows, "explain": True}
    assert_error(api.post("solve/", asked), 403, "open_daily")

    api.post(f"attempts/{attempt['id']}/give-up/")

    for answer in (*map(api.get, paths), api.post("solve/", asked)):
        steps = answer.json()["explanation"]["steps"]
        cells = [step["cell"] for step in steps if step["cell"] is not None]
        assert (len(cells), daily.puzzle.board.press(*cells).is_solved) == (5, True)


def test_the_technique_links_to_its_lesson_and_to_more_boards_like_it():
    api, technique = Api(), explain(Board.parse(SAMPLE)).technique
    panel = api.client.get(f"/attempts/{given_up(api, {'board': SAMPLE})}/result/").text
    assert f'href="/learn/{technique}/"' in panel
    link = unescape(search('href="([^"]*)">More boards like it', panel)[1])
    assert link == f"/practice/?width=4&height=4&technique={technique}"
    form = api.client.get(link).text
    assert f'value="{technique}" selected' in form
    assert form.count('value="4" selected') == 2


def test_a_board_past_the_coachs_budget_still_has_a_review(monkeypatch):
    monkeypatch.setattr(review, "_explained", lambda board, par: None)
    api = Api()
    attempt_id = given_up(api, {"board": SAMPLE})
    assert api.get(f"attempts/{attempt_id}/review/").json()["explanation"] is None
    panel = api.client.get(f"/attempts/{attempt_id}/result/").text
    assert "too hard for the coach" in panel
    assert "data-coach" not in panel


@pytest.mark.parametrize(
    ("used", "on_the_daily", "elsewhere"),
    [
        ({"hinted": True}, "You used a hint,", "With a hint."),
        ({"previewed_marks": True}, "You used Preview,", "With Preview."),
    ],
)
def test_the_result_names_the_help_that_was_used(used, on_the_daily, elsewhere):
    daily, api = make_daily(), Api(make_player())

    def solve_with_help(attempt):
        Attempt.objects.filter(pk=attempt["id"]).update(assisted=True, **used)
        api.press(attempt, daily.puzzle.solution)
        return api.client.get(f"/attempts/{attempt['id']}/result/").text

    first = solve_with_help(api.start(daily))
    assert (on_the_daily in first, elsewhere in first) == (True, False)
    assert elsewhere in solve_with_help(api.post(f"daily/{daily.date}/replay/").json())
    assert elsewhere in solve_with_help(api.post("practice/", {"board": daily.puzzle.rows}).json())
