"""A site whose generated key has been lost starts, and says how to get the key back."""

import pytest

from tests.factories import make_player
from tokenflip_site import data_folder, database


@pytest.fixture
def lost_key(db, clock, settings, tmp_path, client):
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path, data_folder.secret_key(tmp_path)
    key = settings.SECRET_KEY
    client.force_login(make_player())
    (tmp_path / "secret_key").unlink()
    settings.SECRET_KEY = data_folder.secret_key(tmp_path)
    return key


@pytest.mark.parametrize("start", [database.migrate, database.require_migrated])
def test_it_says_so_until_the_key_is_back(lost_key, settings, tmp_path, start, monkeypatch):
    # The test's transaction needs its connection.
    monkeypatch.setattr(database, "_disconnect", lambda: None)
    errors = []
    monkeypatch.setattr(database.logger, "error", lambda message, *_: errors.append(message))
    start()
    assert "put the old key back" in errors.pop()

    (tmp_path / "secret_key").write_text(lost_key)
    settings.SECRET_KEY = data_folder.secret_key(tmp_path)
    start()
    assert errors == []
