import pytest
import urllib3.util.connection

from tests.chat_server import ChatServer


@pytest.fixture(autouse=True)
def reachable(monkeypatch):
    """The hosts that a test may connect to. Any other fails it before a name is looked up."""
    hosts, connect = set(), urllib3.util.connection.create_connection

    def guarded(address, *arguments, **options):
        if "{}:{}".format(*address) not in hosts:
            pytest.fail(f"The site tried to connect to {address}")
        return connect(address, *arguments, **options)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", guarded)
    return hosts


@pytest.fixture
def chat(settings, monkeypatch, reachable):
    with ChatServer().running() as server:
        settings.WEBHOOK_HOSTS = [server.host]
        reachable.add(server.host)
        monkeypatch.setenv("SSL_CERT_FILE", server.certificate_file)
        yield server
