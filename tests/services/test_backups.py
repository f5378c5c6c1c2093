"""A site from the first release is upgraded by the real `serve`, on each kind of database."""

import pytest

from tests.backups.make_release_fixture import RELEASES
from tests.services.site import Site, wait_for
from tokenflip_site.backups import archive

FIRST_RELEASE = RELEASES / "1.0.0.backup"
LOAD_AS_IT_WAS = f"""
from pathlib import Path
from django.db import transaction
from tokenflip_site.backups import archive, schema, tables
path = Path({str(FIRST_RELEASE)!r})
old = schema.Schema.named(archive.verify(path).migrations)
old.build()
with transaction.atomic():
    tables.load(old.models(), archive.contents(path))
"""


def players_in(backup):
    contents = archive.contents(backup)
    next(item for item in contents if getattr(item, "name", "") == "players_player")
    return len(next(contents))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_serve_backs_up_before_it_migrates_and_its_worker_does_so_after(tmp_path, request, kind):
    url = request.getfixturevalue("postgres").empty_database() if kind == "postgresql" else ""
    site = Site(tmp_path, DATABASE_URL=url)
    site.python(LOAD_AS_IT_WAS)
    with site:
        wait_for(lambda: site.health().get("backup_at"), "the daily backup")
        assert site.health()["backup"] == "ok"
        private = [*site.data.glob("tokenflip.sqlite3*"), *site.data.glob("backups/*")]
        assert {file.stat().st_mode & 0o777 for file in private} == {0o600}
    before, daily = sorted(site.data.glob("backups/*.backup"))
    assert str(before) in site.output
    assert archive.verify(before).migrations == archive.verify(FIRST_RELEASE).migrations
    assert players_in(before) == players_in(daily) == players_in(FIRST_RELEASE) > 0
