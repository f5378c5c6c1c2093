"""What all of the site's commands have in common, as a terminal sees it."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.core.management import CommandError

from tests.services.site import Site
from tests.terminal import refusal
from tokenflip_site import cli


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("serve --port abc", "--port"),
        ("web --workers", "--workers"),
        ("worker --fast", "--fast"),
        ("beat now", "now"),
        ("backup", "file"),
        ("restore", "file"),
        ("simulate --players x", "--players"),
        ("rebuild_standings today", "today"),
        ("export_puzzles --format xml", "xml"),
        ("import_puzzles", "file"),
    ],
)
def test_a_bad_argument_gets_one_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments.split())


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("arguments", "status", "start"),
    [
        ("import_puzzles missing.csv", 2, "Nothing was imported. Cannot read"),
        ("export_puzzles out.xlsx", 2, "Name a .csv, .json or .jsonl file, not .xlsx"),
        ("simulate --players 0", 2, "--players must be"),
        ("changepassword nobody", 1, "user 'nobody' does not exist"),
    ],
)
def test_a_refusal_is_the_sentence_alone(capsys, arguments, status, start):
    assert refusal(capsys, *arguments.split(), status=status).startswith(start)


def test_a_traceback_can_be_asked_for():
    with pytest.raises(CommandError, match="WxH"):
        cli.run(["tokenflip", "census", "five", "--traceback"])


@pytest.mark.parametrize(("last", "status", "imported"), [("bw/ww", 0, 1), ("ww/ww", 2, 0)])
def test_a_closed_pipe_does_not_change_what_an_import_does(tmp_path, last, status, imported):
    site, file = Site(tmp_path, PYTHONUNBUFFERED="1").prepare(), tmp_path / "in.csv"
    file.write_text(f"board\n{last}\n")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed_pipe:
        done = subprocess.run(
            [*site.program, "import_puzzles", file, "-v", "2"],
            env=site.environment,
            stdout=closed_pipe,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1 - imported)
    assert len(site.query("SELECT id FROM puzzles_puzzle")) == imported


def test_no_command_runs_on_a_later_releases_database(tmp_path):
    site, backup = Site(tmp_path).prepare(), tmp_path / "good.backup"
    assert site.command("backup", backup).returncode == 0
    with closing(sqlite3.connect(site.data / "tokenflip.sqlite3")) as database:
        database.executescript(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('puzzles', '0999_teams', '2030-01-01')"
        )

    for command in (
        ["serve", "--port", str(site.port)],
        ["worker"],
        ["simulate"],
        ["restore", backup, "--overwrite"],
    ):
        done = site.command(*command)
        (line,) = done.stderr.splitlines()
        assert done.returncode == 2
        assert "puzzles.0999_teams" in line
        assert "into an empty database" in line
