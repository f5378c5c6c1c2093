"""What the play page is told: the attempt's terms, and what to try before the clock starts."""

import pytest
from django.utils.html import escape

from puzzles.core import days
from puzzles.models import Attempt, Preview, Puzzle
from puzzles.play import attempts, warm_ups
from puzzles.standings import voiding
from solver import Board, Geometry, solve
from solver.coach.advice import advice_for
from solver.difficulty import rate
from solver.shapes import SHAPES, shape_name, twists, with_shape
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, make_puzzle, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


def setup_of(client, path="/"):
    return client.get(path).context["setup"]


def at_stake(client, path="/"):
    terms = setup_of(client, path)["terms"]
    return terms["stake"], terms["streak"]


def board_of(warm_up):
    position = dict(warm_up["position"])
    return Board.from_rows(position.pop("board"), **position)


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("today", ("rank", True)),
        ("previewed", (None, True)),
        ("voided", (None, False)),
        ("archive", (None, False)),
    ],
)
def test_only_what_can_be_lost_is_at_stake(client, has_started, case, expected):
    ada, daily = make_player(), make_daily(days_ago(2) if case == "archive" else TODAY)
    if case == "previewed":
        Preview.objects.create(player=ada, key=daily.key)
    if case == "voided":
        voiding.void(daily, "It leaked.", NOON)
    if has_started:
        attempts.start_daily(ada, daily, NOON)
    client.force_login(ada)
    assert at_stake(client, daily.get_absolute_url()) == expected
    assert setup_of(client, daily.get_absolute_url())["terms"]["until"] == days.closes_at(
        daily.date
    )


def test_nothing_is_at_stake_in_a_replay_or_in_practice(client):
    ada, daily = make_player(), make_daily()
    play(ada, daily)
    client.force_login(ada)
    for attempt in (
        attempts.start_replay(ada, daily, NOON),
        attempts.start(ada, make_puzzle(), Attempt.Kind.PRACTICE, NOON),
    ):
        assert at_stake(client, attempt.get_absolute_url()) == (None, False)


def test_a_rated_attempt_stakes_the_rating_and_is_played_again_as_practice(client):
    ada = make_player()
    rated = attempts.start(ada, make_puzzle(), Attempt.Kind.RATED, NOON)
    client.force_login(ada)
    assert at_stake(client, rated.get_absolute_url()) == ("rating", False)
    attempts.give_up(ada, rated.pk, NOON)
    again = client.post(f"{rated.get_absolute_url()}again/", follow=True)
    assert again.context["attempt"].kind == Attempt.Kind.PRACTICE


def test_easy_boards_are_for_a_newcomers_ranked_try_at_a_hard_day(client):
    past, _ = make_daily(days_ago(1)), make_daily()
    Puzzle.objects.update(difficulty="medium")
    assert "easy_boards" not in setup_of(client)
    Puzzle.objects.update(difficulty="hard")
    offered = setup_of(client)["easy_boards"]
    assert [rate(board_of(easy)).label for easy in offered] == ["easy"] * 3
    assert all(solve(board_of(easy)).length == len(easy["solution"]) for easy in offered)
    assert "easy_boards" not in setup_of(client, past.get_absolute_url())
    play(ada := make_player(), past)
    client.force_login(ada)
    assert "easy_boards" not in setup_of(client)


@pytest.mark.parametrize("shape", [*SHAPES, None])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("holes", [0, 0b100])
def test_a_twist_has_a_warm_up_of_its_own_kind_that_is_never_the_puzzle(shape, wrap, holes):
    own = tuple(1 << cell | 1 for cell in range(36))
    geometry = Geometry(6, 6, holes, wrap, own)
    geometry = with_shape(geometry, shape) if shape else geometry
    warm_up = warm_ups.for_twist(make_puzzle(Board(geometry).press(7, 20, 33)))
    board = board_of(warm_up)
    assert (shape_name(board.geometry), twists(board.geometry)) == (shape, twists(geometry))
    assert board.press(*warm_up["solution"]).is_solved
    assert board_of(warm_ups.for_twist(make_puzzle(board))) != board


def test_the_page_before_play_is_the_same_whatever_the_twisted_board(client):
    ada, pages = make_player(), set()
    client.force_login(ada)
    daily = make_daily(board=Board(Geometry(6, 6, holes=0b10)).press(7, 20, 33))
    for holes, presses in [(0b10, (7, 20, 33)), (0b1001000, (0, 14, 29))]:
        Puzzle.objects.filter(pk=daily.puzzle_id).update(
            rows=str(Board(Geometry(6, 6, holes)).press(*presses)), solution=presses
        )
        pages.add(client.get("/").text)
    (page,) = pages
    assert "The holes cannot be pressed" in page
    assert 'id="coach"' in page


def test_a_twist_comes_with_advice_on_how_it_changes_the_chase(client):
    geometry = Geometry(5, 5, wrap=True)
    make_daily(board=Board(geometry).press(7, 20))
    (advice,) = advice_for(geometry)
    assert escape(advice) in client.get("/").text
