import pytest

from tests.services.servers import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request):
    """Gives a DATABASE_URL for a new site, of each kind in turn."""
    if request.param == "sqlite":
        return lambda: ""
    return request.getfixturevalue("postgres").new_database
