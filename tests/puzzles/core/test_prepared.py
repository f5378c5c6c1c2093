from datetime import timedelta

import pytest
from django.db.models import F

from puzzles.core.prepared import prepared
from puzzles.models import Attempt
from puzzles.play import attempts
from tests.factories import NOON, days_ago, make_daily, make_player
from tests.puzzles.core.test_rows import typed_values

pytestmark = pytest.mark.django_db


def loaded(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def others(player_id, attempt_id, day, moment, kind):
    return (
        Attempt.objects.filter(daily__date__range=(day, day), started_at__lte=moment, kind=kind)
        .filter(player__gte=player_id, score=0, state__startswith="play")
        .exclude(pk=attempt_id)
        .order_by("player")
    )


@pytest.mark.parametrize(
    "shaped",
    [
        lambda query: query,
        lambda query: query.only("presses").annotate(day=F("daily__date")),
        lambda query: query.values_list("daily__date", "pk", "presses", "ended_at", "ranked"),
        lambda query: query.values_list("started_at", flat=True)[:1],
    ],
    ids=["objects", "parts", "tuples", "flat"],
)
def test_it_is_built_once_and_always_reads_what_the_orm_reads(shaped):
    daily, built = make_daily(days_ago(0)), []

    @prepared
    def query(*arguments):
        built.append(arguments)
        return shaped(others(*arguments))

    def values(found):
        return [loaded(row) if isinstance(row, Attempt) else row for row in found]

    first = attempts.start_daily(make_player("ada"), daily, NOON)
    usual = [first.player_id, first.pk, daily.date, NOON, "first"]
    for name in ("bob", "eve"):
        latest = attempts.start_daily(make_player(name), daily, NOON)
        assert query(*usual)
        changes = [latest.player_id, latest.pk, days_ago(1), NOON - timedelta(seconds=1), "replay"]
        for position, change in enumerate(changes):
            arguments = [*usual[:position], change, *usual[position + 1 :]]
            assert values(query(*arguments)) == values(shaped(others(*arguments)))
    assert len(built) == 1


def test_related_objects_come_in_the_same_query(django_assert_num_queries):
    daily, ada = make_daily(days_ago(0)), make_player()
    attempts.start_daily(ada, daily, NOON)
    attempts.start(ada, daily.puzzle, Attempt.Kind.PRACTICE, NOON)
    query = prepared(lambda: Attempt.objects.select_related("daily__puzzle").order_by("kind"))
    daily.puzzle.refresh_from_db()
    with django_assert_num_queries(1):
        first, practice = query()
        assert typed_values(first.daily.puzzle) == typed_values(daily.puzzle)
        assert practice.daily is None


def test_it_refuses_rows_that_it_cannot_make():
    with pytest.raises(TypeError, match="objects or a values_list"):
        prepared(lambda: Attempt.objects.values("puzzle"))()
