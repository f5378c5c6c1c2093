import pytest

from tests.factories import make_player
from tests.pupil_factories import make_class


@pytest.fixture
def teacher(db, clock):
    return make_player("Ms Rivera")


@pytest.fixture
def made(teacher):
    return make_class(teacher, "Zoë Okafor", "Ben Li")


@pytest.fixture
def league(made):
    return made[0]


@pytest.fixture
def zoe(made):
    """Her card."""
    return made[1][0]


@pytest.fixture
def ben(made):
    return made[1][1]
