from uuid import uuid4

import pytest

from puzzles.core import rows
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.factories import NOON, days_ago, make_daily, make_player

pytestmark = pytest.mark.django_db


def typed_values(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def test_it_reads_what_the_orm_reads():
    player, daily = make_player(), make_daily(days_ago(0))
    attempt = attempts.start_daily(player, daily, NOON)
    attempts.add_presses(player, attempt.pk, 0, [0, 1], NOON)
    for model, values in [
        (Player, {"username": player.username}),
        (Daily, {"date": daily.date}),
        (Puzzle, {"id": daily.puzzle_id}),
        (Attempt, {"id": attempt.pk, "player": player.pk}),
        (Attempt, {"daily": daily.pk, "kind": Attempt.Kind.FIRST, "player": player.pk}),
    ]:
        found = rows.find(model, **values)
        assert typed_values(found) == typed_values(model.objects.get(**values))
        assert not found._state.adding
    assert rows.find(Attempt, id=attempt.pk, player=player.pk + 1) is None
    assert rows.find(Attempt, id=attempt.pk, player=None) is None
    assert rows.find(Attempt, id=uuid4()) is None
