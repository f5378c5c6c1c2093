import pytest
from django.urls import resolve

from puzzles.models import Recipe
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import pool_of
from solver import Board, solve
from solver.difficulty import rate
from solver.symmetry import canonical_key, is_symmetric, rotate
from tests.api_client import Api, assert_error
from tests.factories import make_daily, make_player, play
from tests.puzzles.training.training import deal

pytestmark = pytest.mark.usefixtures("db", "clock")

HEART = "wbbwbbw/bbbbbbb/bbbbbbb/bbbbbbb/wbbbbbw/wwbbbww/wwwbwww"


def ask(board, route="fit", player=None, **more):
    return Api(player).post(f"lab/{route}/", {"board": str(board), **more})


def boards_in(response):
    return [Board.from_rows(fit["board"]) for fit in response.json()["fits"]]


def test_make_it_medium_keeps_the_locks_and_a_par_worth_playing():
    answer = ask(HEART, difficulty="medium", keep=[1, 2, 45]).json()
    assert (answer["met"], answer["notice"], len(answer["fits"])) == (True, "", 4)
    for fit in answer["fits"]:
        board = Board.from_rows(fit["board"])
        assert 5 <= fit["par"] == solve(board).length <= 10
        assert fit["difficulty"] == rate(board).label == "medium"
        assert board.black ^ Board.parse(HEART).black == sum(1 << cell for cell in fit["changed"])
        assert not {1, 2, 45} & set(fit["changed"])


def test_a_weekday_gives_its_par_technique_symmetry_and_with_a_border_its_size():
    Recipe.objects.filter(weekday=6).update(min_side=8, max_side=10)
    answer = ask(HEART, weekday=6, pad=True).json()
    assert answer["met"]
    for fit in answer["fits"]:
        board = Board.from_rows(fit["board"])
        assert (fit["used"], is_symmetric(board)) == (["pad"], True)
        assert 12 <= fit["par"] <= 16
        assert min(board.width, board.height) >= 8
        assert fit["technique"] in ("one-guess", "two-guesses", "deep")
    assert "another size: 4×4–5×5" in ask("bbb/bww/bww", weekday=0).json()["notice"]


def test_where_nothing_fits_it_says_so_and_gives_the_nearest():
    answer = ask(HEART, par=5, keep=list(range(49))).json()
    assert (answer["met"], [fit["par"] for fit in answer["fits"]]) == (False, [18])
    assert "came closest" in answer["notice"]


def test_an_outline_is_filled_with_different_boards_of_the_label():
    outline = HEART.replace("w", "_")
    boards = boards_in(ask(outline, "fill", difficulty="medium"))
    assert len({canonical_key(board) for board in boards}) == len(boards) > 1
    assert {(board.geometry, rate(board).label) for board in boards} == {
        (Board.parse(outline).geometry, "medium")
    }
    assert is_symmetric(boards[0])
    assert boards_in(ask(outline, "fill", difficulty="medium", seed=1)) != boards
    assert ask("ww/ww", "fill", difficulty="expert").json()["fits"] == []


def test_an_open_daily_is_declined_as_a_picture_and_left_out_as_a_fit():
    daily, ada = make_daily(side=4, par=3), make_player()
    board = daily.puzzle.board
    assert_error(ask(rotate(board), par=3), 403, "open_daily")
    near = {"board": board.inverted(), "par": 3, "invert": True}
    assert daily.key not in map(canonical_key, boards_in(ask(**near)))
    play(ada, daily)
    assert daily.key in map(canonical_key, boards_in(ask(**near, player=ada)))


def test_a_training_board_in_play_is_declined():
    ada = make_player()
    assert_error(ask(deal(ada).puzzle.board, player=ada), 403, "rated_board")


@pytest.mark.parametrize(
    ("board", "more", "code"),
    [
        ("www/www", {}, "already_solved"),
        ("/".join(["b" * 11] * 3), {}, "bad_size"),
        (HEART, {"keep": [49]}, "bad_cell"),
        (HEART, {"weekday": 7}, "invalid"),
        (HEART, {"weekday": 1, "par": 5}, "invalid"),
        (HEART, {"par": 0}, "invalid"),
    ],
)
def test_bad_input_is_refused(board, more, code):
    assert_error(ask(board, **more), 400, code)


def test_letters_become_a_board_and_a_character_with_no_picture_is_named():
    def draw(text):
        return Api().post("lab/letters/", {"text": text})

    assert draw(" t ").json()["board"][:2] == ["wbbbbbw", "wwwbwww"]
    for text, words in (("Zoë", "“ë”"), ("", "one, two or three"), ("2031", "one, two or three")):
        assert_error(refusal := draw(text), 400, "bad_letters")
        assert words in refusal.json()["detail"]


@pytest.mark.parametrize("route", ["fit", "fill"])
def test_a_search_waits_only_behind_other_searches(route):
    assert pool_of(resolve(f"/api/v1/lab/{route}/").func, writes=True) is pools.SEARCHES
