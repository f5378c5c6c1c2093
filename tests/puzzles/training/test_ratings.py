from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection

from puzzles.models.training import Encounter, PlayerRating, PoolBoard
from puzzles.play import hints
from puzzles.training import glicko, ratings, record
from tests.factories import NOON, make_player
from tests.puzzles.training.training import deal, finish, train


@pytest.fixture
def ada(db):
    return make_player()


def together(*actions):
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait(60)
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def meet_the_same_board(first, other):
    """With one board in the pool, at the rating that a newcomer is dealt."""
    attempt = deal(first)
    PoolBoard.objects.update(rating=1400)
    theirs = deal(other)
    assert theirs.puzzle == attempt.puzzle
    return attempt, theirs


@pytest.mark.parametrize(
    ("over_par", "aid", "outcome"),
    [
        (0, None, 1),
        (1, None, 0.5),
        (2, None, 0.5),
        (3, None, 0),
        (None, None, 0),
        (0, hints.record_hint, 0),
        (0, hints.record_preview, 0),
    ],
)
def test_a_result_is_one_glicko_game(ada, over_par, aid, outcome):
    attempt = deal(ada)
    board = PoolBoard.objects.get()
    if aid:
        aid(ada, attempt.pk, NOON)
    finish(attempt, over_par)

    opponent = glicko.Rating(board.rating, board.deviation, board.volatility)
    expected = glicko.after_games(ratings.NEWCOMER, [(opponent, outcome)])
    own, encounter = PlayerRating.objects.get(), Encounter.objects.get()
    assert (own.rating, own.deviation, own.volatility) == pytest.approx(expected)
    assert (encounter.outcome, encounter.rating_after, own.played) == (outcome, own.rating, 1)


def test_a_provisional_player_moves_a_board_little(ada):
    settled = ratings.newcomer(make_player("bob"), NOON)
    settled.deviation = 60
    settled.save()
    moves = []
    for attempt in meet_the_same_board(ada, settled.player):
        PoolBoard.objects.update(rating=1400, deviation=150)
        finish(attempt, None)
        moves.append(PoolBoard.objects.get().rating - 1400)
    assert 0 < 5 * moves[0] < moves[1]


def test_a_rating_settles_with_play_and_loosens_with_rest(ada):
    train(ada, *[0, None] * 8)
    now, later = (record.standing_of(ada, NOON + timedelta(weeks=weeks)) for weeks in (0, 100))
    assert (now.provisional, later.provisional) == (False, True)
    assert now.rating == later.rating


def test_misses_make_boards_easier_than_the_rating_alone_would(ada):
    train(ada, 1, 1)
    after_misses = PlayerRating.objects.get().ease
    train(ada, 0)
    assert ratings.FIRST_EASE < PlayerRating.objects.get().ease < after_misses


def test_two_tabs_get_one_board_and_their_resends_count_once(transactional_db):
    ada = make_player()
    dealt = together(lambda: deal(ada, seed=1), lambda: deal(ada, seed=2))
    assert dealt[0] == dealt[1]
    assert ada.attempts.count() == 1

    together(*[lambda: finish(dealt[0])] * 4)
    finish(dealt[0])
    assert PlayerRating.objects.get().played == 1
    assert sum(PoolBoard.objects.values_list("played", flat=True)) == 1


def test_players_who_finish_one_board_together_each_move_it(transactional_db):
    ada, *others = (make_player(name) for name in ("ada", "bob", "cyd", "dee"))
    dealt = [meet_the_same_board(ada, other)[1] for other in others] + [deal(ada)]
    one_by_one = PoolBoard.objects.get()
    for _ in dealt:
        ratings.settle(Encounter(), ratings.newcomer(None, NOON), one_by_one, 1, NOON)

    together(*(lambda attempt=attempt: finish(attempt) for attempt in dealt))

    board = PoolBoard.objects.get()
    assert (board.played, board.rating) == (4, pytest.approx(one_by_one.rating))
    assert list(PlayerRating.objects.values_list("played", flat=True)) == [1] * 4


def test_a_failure_at_the_last_write_saves_nothing_and_the_resend_counts(ada):
    def fail(execute, sql, *rest):
        if sql.startswith('UPDATE "puzzles_poolboard"'):
            raise ConnectionError
        return execute(sql, *rest)

    attempt = deal(ada)
    with connection.execute_wrapper(fail), pytest.raises(ConnectionError):
        finish(attempt)
    assert (deal(ada), PlayerRating.objects.count()) == (attempt, 0)
    finish(attempt)
    assert PlayerRating.objects.get().played == PoolBoard.objects.get().played == 1
