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


def test_it_reads_several_rows_by_any_of_a_fields_values():
    daily = make_daily(days_ago(0))
    made = [attempts.start_daily(make_player(name), daily, NOON) for name in ("ada", "bob", "eve")]
    found = rows.find_all(Attempt, "id", [made[0].pk, made[2].pk, uuid4()])
    stored = Attempt.objects.exclude(pk=made[1].pk)
    assert {row: typed_values(row) for row in found} == {row: typed_values(row) for row in stored}
    assert len(rows.find_all(Attempt, "daily", [daily.pk])) == 3
    assert rows.find_all(Attempt, "id", []) == []


def test_it_saves_the_named_fields_of_one_row_as_the_orm_would():
    daily, other_player = make_daily(days_ago(0)), make_player("eve")
    ours, other = (attempts.start_daily(make_player(name), daily, NOON) for name in ("ada", "bob"))
    ours.presses, ours.state, ours.ended_at = [3, 1], Attempt.State.SOLVED, NOON
    ours.player, ours.elapsed_ms, ours.score = other_player, None, 9
    rows.save(ours, "presses", "state", "ended_at", "player", "elapsed_ms")
    values = {"presses": [3, 1], "state": "solved", "ended_at": NOON, "player": other_player}
    assert Attempt.objects.get(**values, elapsed_ms=None, score=0) == ours
    assert Attempt.objects.get(presses=[], state="playing") == other


def test_it_inserts_a_row_as_the_orm_would():
    daily, ada = make_daily(days_ago(0)), make_player()
    fields = {"player": ada, "puzzle": daily.puzzle, "kind": "practice", "started_at": NOON}
    ours, theirs = Attempt(**fields), Attempt.objects.create(**fields)
    rows.insert(ours)
    assert not ours._state.adding
    assert (
        typed_values(Attempt.objects.get(pk=ours.pk))[1:]
        == (typed_values(Attempt.objects.get(pk=theirs.pk))[1:])
    )
