import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from puzzles.models import Daily
from tests.backups.conftest import every_row
from tests.backups.sample_site import NOW, empty_tables
from tests.factories import TODAY, make_player, play
from tokenflip_site.backups import archive, restoring, saving, tables


@pytest.mark.usefixtures("backup")
def test_the_sample_site_leaves_no_table_untested():
    assert empty_tables() == []


def test_the_file_is_for_its_owner_alone_even_in_place_of_an_open_one(backup, capsys):
    backup.chmod(0o644)
    call_command("backup", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "(players: 8, puzzles: 11, attempts: 15)" in capsys.readouterr().out


def test_a_result_that_arrives_mid_backup_is_neither_held_up_nor_half_saved(backup, monkeypatch):
    before, dump = every_row(), tables.dump

    def finish_a_game():
        play(make_player("late"), Daily.objects.get(date=TODAY))
        connection.close()

    def interrupted(*arguments):
        for item in dump(*arguments):
            # The players have been read by now, and their attempts have not.
            if isinstance(item, archive.Table) and item.name == "puzzles_attempt":
                with ThreadPoolExecutor() as pool:
                    pool.submit(finish_a_game).result()
            yield item

    with monkeypatch.context() as patch:
        patch.setattr(tables, "dump", interrupted)
        saving.back_up(backup, NOW)
    assert every_row() != before
    restoring.restore(backup, NOW, overwrite=True)
    assert every_row() == before


def test_a_full_disk_leaves_the_earlier_backup_and_no_draft(backup, monkeypatch):
    earlier, listing = backup.read_bytes(), sorted(backup.parent.iterdir())

    def no_room(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert backup.read_bytes() == earlier
    assert sorted(backup.parent.iterdir()) == listing


@pytest.mark.parametrize(
    ("name", "message"),
    [("notes.txt", "is not a backup"), ("data", "is a folder"), ("no/such.backup", "No such file")],
)
@pytest.mark.usefixtures("transactional_db")
def test_a_wrong_destination_is_named_and_left_alone(tmp_path, name, message):
    (tmp_path / "notes.txt").write_text("Mine")
    with pytest.raises(CommandError, match=message) as refusal:
        call_command("backup", tmp_path / name)
    assert refusal.value.returncode == 2
    assert (tmp_path / "notes.txt").read_text() == "Mine"


def test_rows_are_streamed_in_batches(backup, monkeypatch):
    before = every_row()
    monkeypatch.setattr(tables, "BATCH", 4)
    saving.back_up(backup, NOW)
    assert max(len(item) for item in archive.contents(backup) if isinstance(item, list)) == 4
    restoring.restore(backup, NOW, overwrite=True)
    assert every_row() == before
