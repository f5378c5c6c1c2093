from django.test import Client


class Api:
    """A browser's view of /api/v1/: cookies kept, and CSRF enforced."""

    def __init__(self, player=None):
        self.client = Client(enforce_csrf_checks=True)
        if player is not None:
            self.client.force_login(player)
        self.client.get("/accounts/logout/" if player else "/accounts/login/")

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None):
        return self.client.post(
            f"/api/v1/{path}",
            {} if body is None else body,
            content_type="application/json",
            headers={"X-CSRFToken": self.csrf_token},
        )

    def submit(self, url, **fields):
        return self.client.post(url, fields | {"csrfmiddlewaretoken": self.csrf_token})

    @property
    def csrf_token(self):
        return self.client.cookies["csrftoken"].value

    def start(self, daily):
        return self.post(f"daily/{daily.date}/attempt/").json()

    def press(self, attempt, cells, offset=0):
        return self.post(f"attempts/{attempt['id']}/presses/", {"offset": offset, "cells": cells})


def assert_error(response, status, code):
    assert response.status_code == status, response.content
    assert set(response.json()) == {"code", "detail"}
    assert response.json()["code"] == code
    assert response.json()["detail"]
