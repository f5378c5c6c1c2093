import pytest

from puzzles.models import Attempt, Puzzle
from puzzles.models.attempt_kinds import POLICIES
from tests.factories import make_daily


def test_every_kind_of_attempt_has_a_policy():
    assert set(POLICIES) == set(Attempt.Kind)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("origin", "is_listed"),
    [("generated", True), ("drawn", True), ("imported", True), ("practice", False), ("new", False)],
)
def test_the_library_takes_only_the_origins_that_it_lists(origin, is_listed):
    make_daily()
    Puzzle.objects.update(origin=origin)
    assert Puzzle.objects.library().exists() is is_listed
