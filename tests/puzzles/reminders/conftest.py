import pytest

from puzzles.reminders import endpoints
from tests.api_client import Api
from tests.factories import make_player
from tests.push_service import PushService
from tests.puzzles.leagues.conftest import reachable  # noqa: F401


@pytest.fixture
def service(monkeypatch, reachable):  # noqa: F811
    with PushService().running() as server:
        monkeypatch.setattr(endpoints, "PUSH_SERVICES", (server.host,))
        reachable.add(server.host)
        monkeypatch.setenv("SSL_CERT_FILE", server.certificate_file)
        yield server


@pytest.fixture
def ada(db, clock):
    return make_player()


@pytest.fixture
def phone(ada):
    return Api(ada)
