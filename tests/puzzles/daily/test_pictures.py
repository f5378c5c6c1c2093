from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse

from puzzles.boards import picture_boards
from puzzles.boards.drawings import DRAWINGS
from puzzles.boards.picture_boards import picture_of
from puzzles.daily import recipes, schedule
from solver import Board, Geometry
from solver.difficulty import rate
from solver.geometry import mask_of
from solver.symmetry import has_symmetry
from tests.api_client import Api
from tests.desk import ahead
from tests.factories import make_daily, make_player, play

SUNDAY = recipes.default_recipe(6)


def drawn(key, *changed):
    board = Board.parse("\n".join(DRAWINGS[key].rows))
    return Board(board.geometry, board.black ^ mask_of(changed))


def test_every_drawing_is_symmetric_and_told_from_the_others():
    assert len(DRAWINGS) >= 40
    for key in DRAWINGS:
        assert has_symmetry(drawn(key), "mirror")
        assert picture_of(drawn(key)) == key


def test_a_picture_with_many_changes_or_a_clump_of_them_is_not_recognised():
    assert picture_of(drawn("heart", 15, 19, 31)) == "heart"
    assert picture_of(drawn("heart", 15, 19, 29, 33)) is None
    assert picture_of(drawn("heart", 17, 24)) is None
    assert picture_of(Board(Geometry(5, 5), 1)) is None


def test_one_drawing_gives_different_boards():
    asked = {"par": (12, 16), "technique": SUNDAY.techniques, "symmetric": True, "accept": bool}
    boards = {
        picture_boards.board_of("ghost", Geometry(7, 7), Random(seed), **asked) for seed in range(4)
    }
    assert len(boards) > 1
    assert {picture_of(board) for board in boards} == {"ghost"}


@pytest.mark.django_db
@pytest.mark.one_database
def test_sundays_are_pictures_within_their_par_and_none_comes_back_soon():
    sunday = next(day for day in map(ahead, range(1, 8)) if day.weekday() == 6)
    puzzles = [schedule.fill_day(sunday + timedelta(weeks=n)).puzzle for n in range(16)]
    assert len({picture_of(puzzle.board) for puzzle in puzzles} - {None}) == 16
    assert {recipes.distance(puzzle, SUNDAY) for puzzle in puzzles} == {0}


def test_with_no_picture_left_sunday_still_gets_a_board(monkeypatch):
    monkeypatch.setattr(picture_boards, "_DRAWN_PER_CHANGE", 100)
    monkeypatch.setattr(recipes, "_PICTURES_TRIED", 1)
    board = recipes.board_from(SUNDAY, (), Random(0))
    assert picture_of(board) is None
    assert 12 <= rate(board).par <= 16


@pytest.mark.usefixtures("db", "clock")
def test_a_pictures_name_comes_with_the_result_and_not_before():
    daily, player = make_daily(board=drawn("heart", 15, 19)), make_player()
    browser = Api(player).client
    assert "Heart" not in browser.get("/").text
    result = browser.get(reverse("attempt_result", args=[play(player, daily).pk]))
    assert "This board’s picture is called “Heart”." in result.text
