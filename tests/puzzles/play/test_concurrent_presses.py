"""Another request gets in between a press's read and its write."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from puzzles.core.errors import Conflict
from puzzles.play import attempts
from tests.factories import NOON, make_daily, make_player


@pytest.fixture
def attempt(db):
    return attempts.start_daily(make_player(), make_daily(), NOON)


def press(attempt, *cells, offset=0):
    return attempts.add_presses(attempt.player, attempt.pk, offset, cells, NOON)


def just_before_the_write(action):
    pending = [action]

    def interrupt(execute, sql, *rest):
        if sql.startswith("UPDATE") and pending:
            pending.pop()()
        return execute(sql, *rest)

    return connection.execute_wrapper(interrupt)


def test_an_ordinary_press_is_a_read_and_a_write(attempt, django_assert_num_queries):
    for offset in range(3):
        with django_assert_num_queries(2):
            press(attempt, offset, offset=offset)


def test_a_press_does_not_overwrite_another(attempt):
    with just_before_the_write(lambda: press(attempt, 1)), pytest.raises(Conflict, match="differ"):
        press(attempt, 0)
    attempt.refresh_from_db()
    assert attempt.presses == [1]


def test_a_batch_overtaken_by_its_own_start_is_saved_once(attempt):
    with just_before_the_write(lambda: press(attempt, 0)):
        press(attempt, 0, 1)
    attempt.refresh_from_db()
    assert (attempt.presses, attempt.score) == ([0, 1], 2)


def test_no_press_follows_giving_up(attempt):
    give_up = just_before_the_write(lambda: attempts.give_up(attempt.player, attempt.pk, NOON))
    with give_up, pytest.raises(Conflict, match="ended"):
        press(attempt, 0)
    attempt.refresh_from_db()
    assert attempt.presses == []


def test_a_press_waits_for_whoever_has_locked_the_attempt(transactional_db, attempt):
    def press_elsewhere():
        try:
            press(attempt, 0)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            held = attempts.locked_attempt(attempt.player, attempt.pk)
            waiting = pool.submit(press_elsewhere)
            with pytest.raises(TimeoutError):
                waiting.result(0.5)
            attempts.end(held, held.State.GIVEN_UP, NOON)
        with pytest.raises(Conflict, match="ended"):
            waiting.result(60)
