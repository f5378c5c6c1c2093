from types import SimpleNamespace

import pytest

from puzzles.leagues import memberships
from tests.factories import NOON, make_daily, make_player
from tests.pupil_factories import make_class


@pytest.fixture
def school(db, clock):
    """A class of two pupils, and Cy, who joined it with an account of his own."""
    teacher, cy = make_player("teacher"), make_player("Cy")
    league, (bo, ana) = make_class(teacher, "Bo", "Ana")
    memberships.admit(league, cy, NOON)
    return SimpleNamespace(
        teacher=teacher, league=league, ana=ana.player, bo=bo.player, cy=cy, daily=make_daily()
    )
