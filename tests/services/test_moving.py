"""A running site on SQLite moves to PostgreSQL and back, by the real commands."""

import requests

from tests.services.servers import Postgres
from tests.services.site import Site
from tokenflip_site.backups import archive

TABLES = ["standings/week", "standings/month", "standings/all", "standings/streaks"]


def succeed(site, *arguments):
    done = site.command(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def all_pages(url):
    while url:
        page = requests.get(url).json()
        yield from page["results"]
        url = page["next"]


def standings(site, day):
    paths = [*TABLES, f"daily/{day}/leaderboard"]
    return {path: list(all_pages(f"{site.url}/api/v1/{path}/")) for path in paths}


def rows_in(backup):
    rows = {}
    for item in archive.contents(backup):
        if isinstance(item, archive.Table):
            table = rows[item.name] = []
        else:
            table += item
    return rows


def test_standings_guests_and_every_row_survive_the_move(tmp_path):
    first, second, third = (tmp_path / f"{number}.backup" for number in (1, 2, 3))
    laptop = Site(tmp_path / "laptop").prepare()
    succeed(laptop, "simulate", "--players", "120", "--days", "9")
    guest = requests.Session()
    with laptop:
        guest.get(laptop.url)
        guest.headers["X-CSRFToken"] = guest.cookies["csrftoken"]
        day = guest.get(f"{laptop.url}/api/v1/daily/").json()["date"]
        attempt = guest.post(f"{laptop.url}/api/v1/daily/{day}/attempt/").json()["id"]
        presses = f"api/v1/attempts/{attempt}/presses/"
        guest.post(f"{laptop.url}/{presses}", json={"offset": 0, "cells": [1]})
        before = standings(laptop, day)
        succeed(laptop, "backup", first)
        assert "Stop it first" in laptop.command("restore", first, "--overwrite").stderr
    assert len(before["standings/all"]) > 50

    with Postgres() as postgres:
        server = Site(tmp_path / "server", DATABASE_URL=postgres.empty_database())
        assert "players: 121" in succeed(server, "restore", first, "--resume-sending")
        succeed(server, "backup", second)
        with server:
            assert standings(server, day) == before
            resumed = guest.post(f"{server.url}/{presses}", json={"offset": 1, "cells": [1]})
            assert resumed.json()["presses"] == [1, 1]
        assert server.python("print(Player.objects.create_guest().pk)") == "122"

    home = Site(tmp_path / "home").prepare()
    succeed(home, "restore", second, "--resume-sending")
    succeed(home, "backup", third)
    assert rows_in(third) == rows_in(first)


def test_a_refusal_is_one_line_and_creates_no_site(tmp_path):
    site = Site(tmp_path)
    (tmp_path / "cut.backup").write_bytes(b"\x1f\x8b\x08")
    for arguments in (["restore", tmp_path / "cut.backup"], ["backup", tmp_path / "new.backup"]):
        done = site.command(*arguments)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "no site in this database" in done.stderr


def test_a_corrupt_database_is_replaced_on_request_and_kept(tmp_path):
    site, backup = Site(tmp_path).prepare(), tmp_path / "good.backup"
    succeed(site, "simulate", "--players", "3", "--days", "1")
    succeed(site, "backup", backup)
    (site.data / "tokenflip.sqlite3").write_bytes(b"garbage" * 999)
    refused = site.command("restore", backup)
    assert refused.returncode == 2
    assert "damaged. Add --overwrite" in refused.stderr
    assert "players: 3" in succeed(site, "restore", backup, "--overwrite")
    assert next(site.data.glob("damaged-*.sqlite3")).read_bytes() == b"garbage" * 999
