"""A site whose generated key has been lost does not start with a new one."""

import pytest
from django.core.management import CommandError

from puzzles.core import outside
from tests.factories import NOON, make_player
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
def test_it_refuses_until_the_key_is_back(lost_key, settings, tmp_path, start, monkeypatch):
    # The test's transaction needs its connection.
    monkeypatch.setattr(database, "_disconnect", lambda: None)
    with pytest.raises(CommandError, match="guests would lose their games"):
        start()

    (tmp_path / "secret_key").write_text(lost_key)
    settings.SECRET_KEY = data_folder.secret_key(tmp_path)
    start()


@pytest.mark.usefixtures("lost_key")
@pytest.mark.parametrize("way_out", ["a key of the operator's own", "a restored copy"])
def test_a_new_key_can_be_meant(settings, way_out):
    with pytest.raises(CommandError):
        database.require_own_key()

    if way_out == "a restored copy":
        outside.pause(NOON)
    else:
        settings.SECRET_KEY = "chosen on purpose"
    database.require_own_key()
