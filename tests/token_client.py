from django.test import Client

from puzzles.accounts import tokens
from tests.factories import NOON, PASSWORD


class Script:
    """A program's view of /api/v1/: a personal token, and no CSRF header."""

    def __init__(self, secret):
        self.secret = secret
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"}
        )

    @classmethod
    def of(cls, player):
        name = f"script {player.api_tokens.count()}"
        return cls(tokens.create(player, name, PASSWORD, NOON)[1])

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None):
        return self.client.post(f"/api/v1/{path}", body or {}, content_type="application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1/{path}")
