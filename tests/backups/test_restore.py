import gzip
import zlib
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from puzzles.core import workers
from puzzles.daily import schedule
from puzzles.desk.transfer import importing
from puzzles.desk.transfer.files import reading
from puzzles.play import practice
from puzzles.players.models import Player
from tests.backups.conftest import every_row
from tests.backups.sample_site import NOW
from tests.factories import make_player
from tokenflip_site import data_folder
from tokenflip_site.backups import archive, restoring, saving
from tokenflip_site.backups.archive import BackupError, Table
from tokenflip_site.backups.schema import scratch_database


def empty_the_site():
    call_command("flush", interactive=False)


def rewrite(path, change=lambda item: item, **header):
    """Alter a backup, and give it a good checksum again."""
    items = [change(item) for item in archive.contents(path)]
    archive.write(path, replace(archive.verify(path), **header), filter(None, items))


def test_every_row_comes_back_exactly_over_whatever_a_worker_made(backup, settings):
    before = every_row()
    empty_the_site()
    schedule.fill_schedule(NOW)
    practice.deal(practice.Order(4, 4), NOW)
    workers.record_heartbeat(NOW)
    call_command("restore", backup)
    assert every_row() == before
    assert list(settings.DATA_DIR.iterdir()) == []


def import_a_board():
    importing.apply(importing.check(reading.read(b"bb/bb", reading.Options()).rows), NOW)


@pytest.mark.parametrize(
    ("work", "named"),
    [
        (make_player, "players: 1"),
        (Player.objects.create_guest, "players: 1"),
        (import_a_board, "drawn or imported puzzles: 1"),
    ],
)
def test_anything_that_a_person_did_is_not_overwritten_unasked(backup, work, named):
    empty_the_site()
    work()
    before = every_row()
    with pytest.raises(CommandError, match=f"{named}.*--overwrite") as refusal:
        call_command("restore", backup)
    assert refusal.value.returncode == 2
    assert every_row() == before


def test_overwriting_can_be_undone(backup):
    saved = every_row()
    make_player("since")
    newer = every_row()
    previous = restoring.restore(backup, NOW, overwrite=True).previous
    assert every_row() == saved
    call_command("restore", previous, "--overwrite")
    assert every_row() == newer


def test_a_running_site_is_not_restored_over(backup, settings):
    with data_folder.serving(settings.DATA_DIR, "here"), pytest.raises(BackupError, match="Stop"):
        restoring.restore(backup, NOW, overwrite=True)


def test_a_deleted_guests_id_is_never_given_out_again(backup, tmp_path):
    guest = Player.objects.create_guest()
    gone = guest.pk
    guest.delete()
    saving.back_up(backup, NOW)
    with scratch_database(tmp_path / "new.sqlite3"):
        restoring.restore(backup, NOW)
        assert Player.objects.create_guest().pk == gone + 1


def with_a_wrong_byte(good, place):
    """Now and then another byte packs the very same text, and so does no damage."""
    for bits in range(0x11, 0x100):
        changed = good[:place] + bytes([good[place] ^ bits]) + good[place + 1 :]
        try:
            if gzip.decompress(changed) != gzip.decompress(good):
                break
        except (OSError, EOFError, zlib.error):
            break
    return changed


def test_every_kind_of_damage_leaves_the_site_as_it_was(backup, settings, tmp_path):
    make_player("since")
    before, good = every_row(), backup.read_bytes()
    text = gzip.decompress(good)
    lines = text.splitlines(keepends=True)
    # The first ten bytes are gzip's own, and some of them mean nothing.
    places = [*range(10, len(good), len(good) // 40), *range(len(good) - 8, len(good))]
    damaged = [
        b"",
        b"SQLite format 3\0",
        gzip.compress(b"Some other file"),
        good + b"and more",
        *(good[:place] for place in places),
        *(with_a_wrong_byte(good, place) for place in places),
        gzip.compress(text.replace(b'"grace"', b'"trace"')),
        # Stored uncompressed, so that the damage can be aimed at the version.
        gzip.compress(text, compresslevel=0).replace(b'"version":1,', b'"version":7,', 1),
        gzip.compress(b"".join(lines[:-1])),
        gzip.compress(b"".join(lines[:5] + lines[6:])),
        gzip.compress(text + lines[1]),
    ]
    for data in damaged:
        (tmp_path / "bad.backup").write_bytes(data)
        with pytest.raises(CommandError, match="damaged") as refusal:
            call_command("restore", tmp_path / "bad.backup", "--overwrite")
        assert refusal.value.returncode == 2
    assert every_row() == before
    assert list(settings.DATA_DIR.iterdir()) == []


def without_the_daily_of_the_attempts(item):
    is_dailies = isinstance(item, list) and "It leaked." in item[0]
    return item[1:] if is_dailies else item


def with_a_strange_column(item):
    is_last = isinstance(item, Table) and item.name == "puzzles_upload"
    return replace(item, columns=[*item.columns, "colour"]) if is_last else item


@pytest.mark.parametrize(
    ("change", "message"),
    [(without_the_daily_of_the_attempts, "(?i)foreign key"), (with_a_strange_column, "differs")],
)
def test_a_failure_at_the_very_end_undoes_everything(backup, change, message):
    rewrite(backup, change)
    make_player("since")
    before = every_row()
    with pytest.raises(CommandError, match=message):
        call_command("restore", backup, "--overwrite")
    assert every_row() == before
    assert make_player("later").pk > Player.objects.get(username="since").pk


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite stores any text")
def test_a_value_that_only_sqlite_could_hold_is_named(backup):
    def lengthen(item):
        if isinstance(item, Table):
            return item
        return [["x" * 300 if value == "It leaked." else value for value in row] for row in item]

    rewrite(backup, lengthen)
    with pytest.raises(BackupError, match=r"puzzles_daily.*too long"):
        restoring.restore(backup, NOW, overwrite=True)


def test_a_backup_from_a_newer_release_says_so(backup):
    rewrite(backup, migrations=[*archive.verify(backup).migrations, "puzzles.0999_teams"])
    with pytest.raises(BackupError, match=r"newer release.*puzzles\.0999_teams"):
        restoring.restore(backup, NOW, overwrite=True)
    text = gzip.decompress(backup.read_bytes())
    backup.write_bytes(gzip.compress(text.replace(b'"version":1,', b'"version":2,')))
    with pytest.raises(BackupError, match="newer format"):
        restoring.restore(backup, NOW, overwrite=True)


def test_a_key_from_the_environment_is_not_saved_and_other_settings_are_noticed(backup, settings):
    assert settings.SECRET_KEY.encode() not in gzip.decompress(backup.read_bytes())
    assert restoring.restore(backup, NOW, overwrite=True).warnings == []
    settings.SECRET_KEY, settings.TIME_ZONE = "another", "Asia/Tokyo"
    key, zone = restoring.restore(backup, NOW, overwrite=True).warnings
    assert "TOKENFLIP_SECRET_KEY" in key
    assert "TOKENFLIP_TIME_ZONE=UTC" in zone
