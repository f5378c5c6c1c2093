from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.urls import reverse

from tests.factories import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client, clock):
    """Signed in as release 1.0.0 stored it."""
    player, session = make_player(), SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert is_signed_in(client)
    return player


def is_signed_in(client):
    return client.get(reverse("account_settings")).status_code == 200


def test_a_deleted_session_ends_at_once(client, player):
    SessionStore().delete(client.cookies[settings.SESSION_COOKIE_NAME].value)
    assert not is_signed_in(client)


def test_a_new_password_ends_it_at_once(client, player):
    player.set_password("another long password")
    player.save()
    assert not is_signed_in(client)


def test_a_barred_account_is_signed_out_at_once(client, player):
    player.is_active = False
    player.save()
    assert not is_signed_in(client)


def test_it_expires(client, player, clock):
    clock.shift(timedelta(seconds=settings.SESSION_COOKIE_AGE + 1))
    assert not is_signed_in(client)
