from ipaddress import ip_network

import pytest

from tokenflip_site.proxy import ProxyMiddleware


@pytest.fixture
def seen(settings, rf):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/30")]

    def request_from(peer, **headers):
        return ProxyMiddleware(lambda request: request)(rf.get("/", REMOTE_ADDR=peer, **headers))

    return request_from


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", "127.0.9.9", "127.0.9.9"),
        ("127.0.0.1", "127.0.6.6, 127.0.9.9", "127.0.9.9"),
        ("127.0.0.1", "127.0.6.6, 127.0.9.9, 127.0.0.2", "127.0.9.9"),
        ("127.0.0.1", "127.0.9.9:4711", "127.0.9.9"),
        ("127.0.0.1", "[::1]:4711", "::1"),
        ("::ffff:127.0.0.1", "127.0.9.9", "127.0.9.9"),
        ("127.0.0.1", "127.0.6.6, nonsense", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.9.9", "127.0.6.6", "127.0.9.9"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(seen, peer, forwarded, client):
    assert seen(peer, HTTP_X_FORWARDED_FOR=forwarded).META["REMOTE_ADDR"] == client


def test_only_a_trusted_proxy_can_say_https(seen):
    assert seen("127.0.0.1", HTTP_X_FORWARDED_PROTO="https").is_secure()
    assert not seen("127.0.0.1", HTTP_X_FORWARDED_PROTO="http").is_secure()
    assert not seen("127.0.9.9", HTTP_X_FORWARDED_PROTO="https").is_secure()


def test_by_default_nobody_is_trusted(rf):
    request = rf.get("/", HTTP_X_FORWARDED_FOR="127.0.9.9", HTTP_X_FORWARDED_PROTO="https")
    ProxyMiddleware(lambda request: request)(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == ("127.0.0.1", False)
