"""Restoring once the schema has moved on. The later release is this one plus a migration."""

import shutil
import sys
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command

import puzzles.migrations
from puzzles.players.models import Player
from tests.backups.conftest import every_row
from tests.backups.sample_site import NOW
from tests.factories import make_player
from tokenflip_site.backups import restoring, saving
from tokenflip_site.backups.schema import Schema, scratch_database

# The later release runs on a scratch SQLite file, whichever database the tests use.
pytestmark = pytest.mark.one_database

LATER_MIGRATION = """
from django.db import migrations, models

def count_presses(apps, schema_editor):
    for attempt in apps.get_model("puzzles.Attempt").objects.all():
        attempt.length = {count}
        attempt.save()

class Migration(migrations.Migration):
    dependencies = [{latest!r}]
    operations = [
        migrations.RenameField("attempt", "presses", "cells"),
        migrations.AddField("attempt", "length", models.IntegerField(default=0), False),
        migrations.RunPython(count_presses),
        migrations.RemoveField("puzzle", "difficulty_score"),
        migrations.RenameModel("League", "Club"),
        migrations.DeleteModel("Heartbeat"),
        migrations.CreateModel("Prize", [
            ("id", models.BigAutoField(primary_key=True)),
            ("picture", models.BinaryField()),
            ("worth", models.DecimalField(max_digits=9, decimal_places=2)),
            ("lasts", models.DurationField()),
            ("drawn_at", models.TimeField()),
            ("changed_at", models.DateTimeField(auto_now=True)),
        ]),
    ]
"""


@pytest.fixture
def later_release(settings, tmp_path, monkeypatch):
    @contextmanager
    def install(count="len(attempt.cells)"):
        latest = max(key for key in Schema.of_release().migrations if key[0] == "puzzles")
        package = tmp_path / "later_migrations"
        shutil.copytree(Path(puzzles.migrations.__file__).parent, package)
        (package / "9000_later.py").write_text(LATER_MIGRATION.format(latest=latest, count=count))
        monkeypatch.syspath_prepend(tmp_path)
        settings.MIGRATION_MODULES = {"puzzles": package.name}
        with scratch_database(tmp_path / "later.sqlite3"):
            yield Schema.of_release().models()

    yield install
    for name in [name for name in sys.modules if name.startswith("later_migrations")]:
        del sys.modules[name]


def test_old_data_goes_through_the_later_migrations(backup, later_release):
    before = every_row()
    with later_release() as models:
        restoring.restore(backup, NOW)
        attempts = models["puzzles_attempt"].objects.order_by("pk")
        assert list(attempts.values_list("id", "cells", "length", "started_at")) == [
            (row["id"], row["presses"], len(row["presses"]), row["started_at"])
            for row in before["puzzles.Attempt"]
        ]
        assert models["puzzles_club"].objects.filter(name="Family 🏠").exists()
        assert Permission.objects.filter(codename="add_prize").exists()
        assert Player.objects.get(username="cleo").has_perm("puzzles.add_puzzle")
    assert every_row() == before


def test_a_later_model_is_backed_up_with_no_new_code(backup, later_release, clock):
    with later_release() as models:
        call_command("migrate", verbosity=0)
        prizes = models["puzzles_prize"].objects
        lasts = timedelta(days=400, microseconds=1)
        prizes.create(picture=b"\0\xff", worth=Decimal("0.10"), lasts=lasts, drawn_at=NOW.time())
        before = list(prizes.values())
        saving.back_up(backup, NOW)
        prizes.all().delete()
        clock.shift(60)
        restoring.restore(backup, NOW)
        assert list(prizes.values()) == before


def test_a_migration_that_fails_on_the_old_data_costs_nothing(backup, later_release, settings):
    with later_release(count="1 // 0"):
        call_command("migrate", verbosity=0)
        make_player("since")
        with pytest.raises(ZeroDivisionError):
            restoring.restore(backup, NOW, overwrite=True)
        assert [str(player) for player in Player.objects.all()] == ["since"]
    assert list(settings.DATA_DIR.iterdir()) == []


@pytest.mark.usefixtures("transactional_db")
def test_a_database_that_is_behind_the_code_can_be_backed_up_and_restored(tmp_path):
    newest = max(key for key in Schema.of_release().migrations if key[0] == "admin")
    with scratch_database(tmp_path / "old.sqlite3"):
        Schema(Schema.of_release().migrations - {newest}).build()
        make_player("veteran")
        saving.back_up(tmp_path / "old.backup", NOW)
    restored = restoring.restore(tmp_path / "old.backup", NOW)
    assert ".".join(newest) not in restored.header.migrations
    assert str(Player.objects.get()) == "veteran"
