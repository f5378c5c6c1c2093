import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from puzzles.boards import examples
from puzzles.lab.api.solving import AnalysisSerializer, SolutionSerializer, TimingSerializer
from puzzles.play import attempts
from solver import Board, solve
from solver.geometry import cells_of, mask_of
from solver.symmetry import orientations
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]

SAMPLE = "wbbb/wbbw/bbww/wwbb"
UNSOLVABLE = "bwwww/wwwww/wwwww/wwwww/wwwww"
METHODS = ["gf2", "bfs", "combinations"]
SOLVING_ROUTES = ["solve/", "lab/analyse/", "lab/time/"]


@pytest.fixture
def api():
    return Api()


def all_black(side):
    return "/".join(["b" * side] * side)


def turned(board, mask):
    return replace(board, black=board.black ^ mask)


def test_the_sample_is_answered_in_the_published_shape(api):
    assert api.post("solve/", {"board": SAMPLE}).json() == {
        "board": ["wbbb", "wbbw", "bbww", "wwbb"],
        "solvable": True,
        "length": 3,
        "cells": [2, 9, 14],
        "proven": True,
        "solutions": 16,
        "method": "gf2",
        "witness": None,
        "wrap": False,
        "reaches": "white",
    }


@pytest.mark.parametrize(
    "body",
    [
        *({"board": SAMPLE, "method": method} for method in METHODS),
        {"board": UNSOLVABLE},
        {"board": UNSOLVABLE, "goal": "either"},
        {"board": "bwwb/bbwb/bwwb/bwww", "goal": "either"},
        {"board": "#OOO\n#OO#\nOO##\n##OO", "black": "O"},
        {"board": "bb_/bww/bww", "wrap": True},
        {"board": "2x2:8cb1,9"},
    ],
)
def test_the_answer_is_the_command_s_and_the_schema_has_its_fields(api, tmp_path, body):
    options = dict(body)
    (tmp_path / "board").write_text(options.pop("board"))
    printed = StringIO()
    call_command("solve", str(tmp_path / "board"), "--json", stdout=printed, **options)
    answer = api.post("solve/", body).json()
    assert answer == json.loads(printed.getvalue())
    assert set(answer) <= set(SolutionSerializer().fields)


@pytest.mark.parametrize("method", METHODS)
def test_the_hardest_five_by_five_is_within_every_budget(api, method):
    body = {"board": str(examples.HARDEST[1]), "method": method}
    assert api.post("solve/", body).json()["length"] == 15


@pytest.mark.parametrize("method", ["bfs", "combinations"])
def test_a_search_past_its_budget_says_so(api, method):
    body = {"board": all_black(19), "method": method}
    assert_error(api.post("solve/", body), 400, "over_budget")
    timing = api.post("lab/time/", body).json()
    assert (timing["too_large"], timing["length"]) == (True, None)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("board", "length"), [(SAMPLE, 3), ("bwww/wwww/wwww/wwww", None), ("ww/ww", 0)]
)
def test_a_timing_reports_the_method_s_own_work(api, method, board, length):
    timing = api.post("lab/time/", {"board": board, "method": method}).json()
    assert set(timing) == set(TimingSerializer().fields)
    assert (timing["too_large"], timing["length"]) == (False, length)
    assert timing["states_visited"] == solve(Board.parse(board), method).states_visited


def test_an_unsolvable_board_comes_with_a_witness_and_a_repair(api):
    answer = api.post("lab/analyse/", {"board": UNSOLVABLE}).json()
    assert set(answer) == set(AnalysisSerializer().fields)
    board, witness = Board.parse(UNSOLVABLE), mask_of(answer["witness"])
    assert (board.black & witness).bit_count() % 2 == 1
    assert all((flip & witness).bit_count() % 2 == 0 for flip in board.geometry.flips)
    # Turning the one black token back would leave nothing to solve.
    assert answer["repair"] == [1, 5]
    assert solve(turned(board, mask_of(answer["repair"]))).cells == (0,)


@pytest.mark.parametrize(
    ("body", "proven", "objection"),
    [
        ({"board": SAMPLE}, True, None),
        ({"board": "ww/ww"}, True, "already all white"),
        ({"board": "bbw"}, True, "2 to 10 cells a side, not 3×1"),
        ({"board": all_black(32)}, True, "2 to 10 cells a side, not 32×32"),
        ({"board": all_black(20), "wrap": True}, False, "not 20×20"),
    ],
)
def test_an_analysis_says_what_is_proven_and_what_can_be_played(api, body, proven, objection):
    answer = api.post("lab/analyse/", body).json()
    assert Board.parse(body["board"], wrap=answer["wrap"]).press(*answer["cells"]).is_solved
    assert answer["proven"] is proven
    assert objection in answer["unplayable"] if objection else answer["unplayable"] is None


def test_a_long_text_may_hold_one_board_but_not_thousands(api):
    size = 32 * 32
    own_cell_only = sum(1 << cell * (size + 1) for cell in range(size))
    game_id = f"32x32:{own_cell_only:0{size * size // 4}x},{'f' * (size // 4)}"
    (board,) = api.post("lab/read/", {"board": game_id}).json()["boards"]
    body = {"board": "/".join(board["board"]), "shapes": board["shapes"]}
    assert api.post("lab/analyse/", body).json()["par"] == size
    assert_error(api.post("lab/read/", {"board": "01\n11\n\n" * 3000}), 400, "bad_board")


def test_reading_says_what_it_skipped(api):
    (board,) = api.post("lab/read/", {"board": "My best one yet\nwbb\nbww"}).json()["boards"]
    assert board["board"] == ["wbb", "bww"]
    assert "My best one yet" in " ".join(board["notes"])


def test_reading_lists_the_first_boards_and_counts_the_rest(api):
    answer = api.post("lab/read/", {"board": "\n\n".join(["01\n11"] * 60)}).json()
    assert (answer["count"], len(answer["boards"])) == (60, 50)
    assert answer["boards"][0]["board"] == ["wb", "bb"]


@pytest.mark.parametrize("route", [*SOLVING_ROUTES, "lab/read/"])
@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ([], "invalid"),
        ({"board": 1011}, "invalid"),
        ({"board": ""}, "invalid"),
        ({"board": "b\0"}, "invalid"),
        ({"board": "b\ud800"}, "invalid"),
        ({"board": SAMPLE, "wrap": "yes"}, "invalid"),
        ({"board": " \n "}, "bad_board"),
        ({"board": "wbb/wb/bbb"}, "bad_board"),
        ({"board": all_black(33)}, "bad_board"),
        ({"board": "5x5c#12345"}, "bad_board"),
    ],
)
def test_bad_input_is_refused(api, route, body, code):
    assert_error(api.post(route, body), 400, code)


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ({"method": "guess"}, "invalid"),
        ({"goal": "black"}, "invalid"),
        ({"shapes": [[0], [1], [2], ["3"]]}, "invalid"),
        ({"shapes": [0, 1, 2, 3]}, "invalid"),
        ({"shapes": [[0], [1], [2]]}, "bad_board"),
        ({"shapes": [[0], [1], [2], [-1]]}, "bad_board"),
        ({"shapes": [[0], [1], [2], [10**30]]}, "bad_board"),
    ],
)
def test_bad_options_are_refused(api, extra, code):
    assert_error(api.post("solve/", {"board": "bw/wb"} | extra), 400, code)


@pytest.mark.parametrize("route", SOLVING_ROUTES)
def test_an_open_daily_is_declined_however_it_is_spelled(api, route):
    board = make_daily().puzzle.board
    shapes = [cells_of(flip) for flip in board.geometry.flips]
    spellings = [
        *({"board": str(turn)} for turn in orientations(board)),
        {"board": str(board).translate(str.maketrans("bw", "01")), "black": "0"},
        {"board": str(board), "shapes": shapes},
    ]
    for body in spellings:
        assert_error(api.post(route, body), 403, "open_daily")


def test_either_colour_is_no_way_round(api):
    board = make_daily().puzzle.board
    for asked in (board, board.inverted()):
        assert_error(api.post("solve/", {"board": str(asked), "goal": "either"}), 403, "open_daily")


def test_a_repair_is_no_way_round(api):
    board = make_daily(side=5).puzzle.board
    answer = api.post("lab/analyse/", {"board": str(turned(board, 1))}).json()
    assert answer["repair"]
    assert answer["cells"] is answer["par"] is None


@pytest.mark.parametrize("route", SOLVING_ROUTES)
def test_the_caller_s_position_is_declined_until_their_attempt_ends(route):
    ada, daily = make_player(), make_daily()
    api = Api(ada)
    attempt = attempts.start_daily(ada, daily, NOON)
    attempts.add_presses(ada, attempt.pk, 0, [0, 7], NOON)
    bodies = [{"board": daily.puzzle.rows}, {"board": str(daily.puzzle.board.press(0, 7))}]
    assert [api.post(route, body).status_code for body in bodies] == [403, 403]
    attempts.give_up(ada, attempt.pk, NOON)
    assert [api.post(route, body).status_code for body in bodies] == [200, 200]


def test_yesterday_s_daily_is_declined_until_it_closes(api, clock):
    body = {"board": make_daily(days_ago(1)).puzzle.rows}
    clock.move_to(at(TODAY, 0, 59))
    assert_error(api.post("solve/", body), 403, "open_daily")
    clock.move_to(at(TODAY, 1, 0))
    assert api.post("solve/", body).json()["length"] == 5


@pytest.mark.parametrize("route", ["solve/", "lab/analyse/"])
def test_a_future_daily_is_answered_as_if_it_were_not_scheduled(api, route):
    make_daily()
    future = make_daily(days_ago(-1), published=False)
    scheduled = api.post(route, {"board": future.puzzle.rows})
    future.delete()
    assert scheduled.status_code == 200
    assert scheduled.json() == api.post(route, {"board": future.puzzle.rows}).json()
