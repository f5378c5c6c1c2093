from random import Random

import pytest
from django.db import connection

from puzzles.boards import proving
from puzzles.models import Puzzle
from puzzles.models.training import PlayerRating, PoolBoard
from puzzles.play.pars import THEMES
from puzzles.training import pool, ratings
from puzzles.training.levels import LEVELS
from solver.coach import explain
from tests.factories import NOON, days_ago, make_daily, make_player
from tests.puzzles.training.training import deal, finish

pytestmark = pytest.mark.django_db


def rated(name, rating):
    own = ratings.newcomer(make_player(name), NOON)
    own.rating, own.deviation = rating, 60
    own.save()
    return own.player


def test_short_turns_stock_every_level_and_then_rest(monkeypatch):
    monkeypatch.setattr(pool, "UNPLAYED_PER_LEVEL", 1)
    rng = Random(0)
    pool.restock(NOON, rng)
    assert PoolBoard.objects.count() == pool.BOARDS_PER_TURN
    for _ in range(6):
        pool.restock(NOON, rng)

    boards = PoolBoard.objects.select_related("puzzle").order_by("rating")
    assert sorted(board.level for board in boards) == sorted({level.name for level in LEVELS})
    assert len(boards) == len(LEVELS)
    assert {board.puzzle.status for board in boards} == {Puzzle.Status.VERIFIED}
    easiest, *_, hardest = (board.puzzle for board in boards)
    assert (easiest.par, hardest.width, hardest.technique) == (1, 10, "deep")
    assert not Puzzle.objects.library().exists()

    finish(deal(make_player()))
    pool.restock(NOON, rng)
    assert PoolBoard.objects.filter(played=0).count() == len(LEVELS)


def test_an_empty_pool_deals_outside_any_transaction(transactional_db, monkeypatch):
    prove, in_transaction = proving.prove, []

    def watched(puzzle):
        in_transaction.append(connection.in_atomic_block)
        prove(puzzle)

    monkeypatch.setattr(proving, "prove", watched)
    assert deal(make_player()).puzzle.origin == Puzzle.Origin.TRAINING
    assert in_transaction == [False]


def test_boards_follow_the_rating_and_are_shared():
    dealt = [deal(rated(f"p{rating}", rating)).puzzle for rating in (300, 1500, 2100, 4000)]
    efforts = [puzzle.effort for puzzle in dealt]
    assert efforts == sorted(set(efforts))
    assert (dealt[0].par, dealt[-1].width) == (1, 10)
    assert deal(rated("another", 100)).puzzle == dealt[0]


def test_a_player_meets_a_board_once_even_when_their_level_runs_out():
    ada, keys = rated("ada", 300), []
    for seed in range(14):
        keys.append(finish(deal(ada, seed=seed), None).puzzle.key)
    assert len(set(keys)) == 14
    assert max(PoolBoard.objects.values_list("puzzle__par", flat=True)) == 2
    assert PlayerRating.objects.get().played == 14


def test_a_drill_deals_its_technique_at_any_rating():
    ada = make_player()
    for theme in THEMES:
        explanation = explain(finish(deal(ada, theme), 1).puzzle.board)
        assert explanation.symmetry if theme == "symmetry" else explanation.technique == theme


@pytest.mark.parametrize("days_ahead", [0, 5])
def test_a_board_that_becomes_a_daily_is_dealt_no_more(days_ahead):
    ada = make_player()
    begun = deal(ada)
    PoolBoard.objects.update(rating=1400)
    make_daily(days_ago(-days_ahead), begun.puzzle.board, published=False)

    assert deal(make_player("bob")).puzzle.key != begun.puzzle.key
    assert deal(ada).puzzle.key != begun.puzzle.key
    assert finish(begun).kind == "practice"
    assert not PlayerRating.objects.exists()
