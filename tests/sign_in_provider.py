"""A real OpenID Connect provider on loopback."""

from contextlib import contextmanager

from oidc_provider_mock import User, run_server_in_thread

from tokenflip_site.sign_in_provider import Provider

PEOPLE = [
    User(
        sub="1", claims={"preferred_username": "lovelace@example.org", "email": "ada@example.org"}
    ),
    User(sub="2", claims={"given_name": "Bob"}),
]


@contextmanager
def running_provider():
    with run_server_in_thread(user_claims=PEOPLE) as server:
        yield Provider(f"http://localhost:{server.server_port}", "flip", "hunter2", "Acme")
