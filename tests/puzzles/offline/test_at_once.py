from functools import partial
from uuid import uuid4

import pytest

from puzzles.models import Attempt
from puzzles.offline import stock
from puzzles.players.models import Player
from tests.factories import NOON, make_puzzle
from tests.puzzles.leagues.test_races import at_once


@pytest.mark.usefixtures("transactional_db")
def test_one_of_several_new_guests_gets_an_offline_attempts_id():
    guests, attempt_id = [Player.objects.create_guest() for _ in range(6)], uuid4()
    puzzle = make_puzzle()
    reports = [partial(stock.begin, guest, attempt_id, puzzle, 0, NOON) for guest in guests]
    assert at_once(reports) == ["id_taken"] * 5
    assert Attempt.objects.count() == 1
