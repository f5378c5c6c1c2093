"""The daily backups, and the one before a migration."""

import fcntl
import os
import shutil
import stat
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from puzzles.core import backups
from puzzles.management.migration_state import MigrationState
from puzzles.players.models import Player
from tests.backups.make_release_fixture import RELEASES
from tests.desk import Desk, make_staff
from tests.factories import NOON, TODAY, days_ago, make_player
from tokenflip_site import tasks
from tokenflip_site.backups import archive, automatic, restoring, saving, tables
from tokenflip_site.backups.schema import Schema, scratch_database

DAY = timedelta(days=1)


@pytest.fixture
def folder(transactional_db, clock, settings):
    return settings.BACKUP_DIR


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".lock")


def health(client):
    report = client.get("/healthz").json()
    return report["backup"], report["backup_at"]


def with_free_space(monkeypatch, amounts):
    """The disk reports these in turn, and then the last for ever."""
    disk = shutil.disk_usage("/")._replace(total=10**12)

    def usage(_):
        return disk._replace(free=amounts.pop(0) if len(amounts) > 1 else amounts[0])

    monkeypatch.setattr(shutil, "disk_usage", usage)


def test_one_is_made_each_day_for_its_owner_alone_and_it_restores(folder, client):
    make_player("ada")
    for moment in (NOON, NOON + timedelta(hours=1), NOON + DAY):
        assert automatic.make_daily(folder, moment)
    assert names(folder) == ["daily-2027-02-03-120000.backup", "daily-2027-02-04-120000.backup"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert health(client) == ("ok", "2027-02-04T12:00:00Z")
    Player.objects.all().delete()
    restoring.restore(folder / names(folder)[0], NOON)
    assert str(Player.objects.get()) == "ada"


def test_a_folder_that_was_emptied_gets_another(folder):
    automatic.make_daily(folder, NOON)
    shutil.rmtree(folder)
    automatic.make_daily(folder, NOON)
    assert len(names(folder)) == 1


def test_over_a_year_seven_days_and_four_weeks_are_kept_within_the_stated_period():
    kept = set()
    for today in (TODAY + count * DAY for count in range(365)):
        kept = automatic.dates_to_keep(kept | {today}, today)
        assert today - min(kept) < backups.KEPT_FOR
        if today - TODAY > backups.KEPT_FOR:
            ages = sorted((today - day).days for day in kept)
            assert ages == [*range(7), *range(7 + today.weekday(), 35, 7)]


def test_a_long_pause_or_a_wrong_clock_costs_no_backup():
    old = {days_ago(count) for count in range(200, 206)}
    ahead = {days_ago(-count) for count in range(400, 420)}
    assert automatic.dates_to_keep({*old, *ahead, TODAY}, TODAY) == {*old, *ahead, TODAY}


def test_rotation_removes_only_the_sites_own_old_files(folder):
    folder.mkdir()
    others = ["mine.backup", "daily-notes.backup", "before-migration-9.backup"]
    dailies = [f"daily-{days_ago(count)}-000100.backup" for count in range(1, 60)]
    for name in [*others, *dailies, "before-migration-8.backup", ".daily-x.backup.a1.part"]:
        (folder / name).touch()
        age = 36 if name == "before-migration-8.backup" else 34
        os.utime(folder / name, ((NOON - age * DAY).timestamp(),) * 2)
    automatic.make_daily(folder, NOON)
    assert set(others) <= set(names(folder))
    assert len(names(folder)) == len(others) + 11


@pytest.mark.parametrize("free", [[10**6], [10**10] * 9 + [10**6]], ids=["at once", "midway"])
def test_with_too_little_room_the_old_ones_stay_and_everyone_is_told(
    folder, client, monkeypatch, free
):
    desk = Desk(make_staff())
    automatic.make_daily(folder, NOON - DAY)
    before = names(folder)
    with_free_space(monkeypatch, list(free))
    assert not automatic.make_daily(folder, NOON)
    assert names(folder) == before
    assert health(client) == ("down", "2027-02-02T12:00:00Z")
    assert "too little room" in desk.client.get("/admin/").text
    with_free_space(monkeypatch, [10**10])
    assert automatic.make_daily(folder, NOON)
    assert health(client) == ("ok", "2027-02-03T12:00:00Z")


def test_one_that_reads_back_wrong_is_not_kept_or_counted(folder, client, monkeypatch):
    back_up = saving.back_up

    def onto_a_bad_disk(path, now):
        back_up(path, now)
        path.write_bytes(path.read_bytes()[:-20])

    monkeypatch.setattr(saving, "back_up", onto_a_bad_disk)
    assert not automatic.make_daily(folder, NOON)
    assert (names(folder), health(client)) == ([], ("down", None))


def test_a_folder_that_cannot_be_made_names_the_setting(folder):
    folder.touch()
    assert not automatic.make_daily(folder, NOON)
    assert "TOKENFLIP_BACKUP_DIR" in backups.failure(NOON)


def test_a_second_worker_leaves_it_to_the_first(folder):
    folder.mkdir()
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert automatic.make_daily(folder, NOON)
    assert names(folder) == []


def test_the_job_returns_while_its_backup_is_still_being_written(folder, monkeypatch):
    go, dump = threading.Event(), tables.dump
    monkeypatch.setattr(tables, "dump", lambda *given: go.wait(60) and dump(*given))
    tasks.back_up()
    (thread,) = [each for each in threading.enumerate() if each.name == "backup"]
    make_player("meanwhile")
    go.set()
    thread.join(60)
    assert backups.state().made_at == NOON


def test_an_old_backup_is_a_fault_unless_they_are_off(folder, client, settings):
    automatic.make_daily(folder, NOON - 3 * DAY)
    assert health(client)[0] == "down"
    assert "up to 35 days" in client.get("/privacy/").text
    settings.BACKUP_DIR = None
    tasks.back_up()
    assert (health(client)[0], len(names(folder))) == ("off", 1)
    assert "up to 35 days" not in client.get("/privacy/").text


@pytest.mark.one_database
@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_released_schema_is_backed_up_before_it_is_migrated(
    folder, tmp_path, monkeypatch, release
):
    fixture = RELEASES / f"{release}.backup"
    schema = Schema.named(archive.verify(fixture).migrations)
    with scratch_database(tmp_path / "old.sqlite3"):
        schema.build()
        with transaction.atomic():
            tables.load(schema.models(), archive.contents(fixture))
        with_free_space(monkeypatch, [0])
        with pytest.raises(CommandError, match=r"too little room.*--no-backup"):
            call_command("migrate", verbosity=0)
        call_command("migrate", "--plan", verbosity=0)
        assert (MigrationState.read().applied, names(folder)) == (schema.migrations, [])
        with_free_space(monkeypatch, [10**10])
        for _ in range(2):
            call_command("migrate", verbosity=0)
    (made,) = folder.iterdir()
    assert list(archive.contents(made)) == list(archive.contents(fixture))
