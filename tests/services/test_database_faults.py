"""A PostgreSQL that is frozen, read-only or behind PgBouncer, under a real web server."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.services.servers import PgBouncer
from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    site = Site(tmp_path_factory.mktemp("faults"), DATABASE_URL=postgres.new_database())
    yield site.start(role="web")
    site.stop()


def assert_refused(answer):
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert answer.headers["Retry-After"]


def assert_it_recovers(site, visitor, attempt):
    wait_for(lambda: visitor.press(attempt, [0]).ok, "a press to be saved", 30)
    wait_for(lambda: site.health()["database"] == "ok", "health to recover", 30)
    assert visitor.press(attempt, [1], offset=1).json()["presses"] == [0, 1]
    assert "Traceback" not in site.output


def test_frozen(site, postgres):
    visitor = Visitor(site)
    attempt = visitor.start()
    postgres.freeze()
    try:
        with ThreadPoolExecutor(8) as pool:
            presses = [pool.submit(visitor.press, attempt, [0]) for _ in range(5)]
            page, health = (pool.submit(visitor.get, path) for path in ("/", "/healthz"))
            assert visitor.get("/static/tokenflip/icon.svg").ok
            assert not page.done()
        for press in presses:
            assert_refused(press.result())
        assert (page.result().status_code, "Back in a moment" in page.result().text) == (503, True)
        assert (health.result().status_code, health.result().json()["status"]) == (503, "down")
        assert visitor.get("/static/tokenflip/icon.svg").ok
    finally:
        postgres.thaw()
    assert_it_recovers(site, visitor, attempt)


def test_read_only_as_after_a_failover(site, postgres):
    visitor = Visitor(site)
    attempt = visitor.start()
    name = site.environment["DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        # Only new connections take the setting, and they keep it when it is changed back.
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        wait_for(lambda: visitor.get("/").ok, "pages to be read again", 30)
        assert_refused(visitor.press(attempt, [0]))
        assert_refused(visitor.post(f"{visitor.today()}attempt/"))
        assert site.health()["status"] == "down"
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert_it_recovers(site, visitor, attempt)


def test_behind_pgbouncer_in_transaction_mode(site, postgres):
    with PgBouncer(postgres) as bouncer:
        url = site.environment["DATABASE_URL"].replace(f":{postgres.port}/", f":{bouncer.port}/")
        pooled = Site(site.data.parent, DATABASE_URL=url)
        pooled.log = pooled.data / "pooled.log"
        pooled.start(role="web")
        try:
            visitor = Visitor(pooled)
            visitor.sign_up("ada")
            assert visitor.press(visitor.start(), [0]).ok
            download = visitor.get("/accounts/data/")
            assert (download.status_code, "ada" in download.text) == (200, True)
            # Django reads a form's choices of groups with a server-side cursor, if it may.
            with psycopg.connect(url) as database:
                (ada,) = database.execute(
                    "UPDATE players_player SET is_staff = true, is_superuser = true "
                    "WHERE username = 'ada' RETURNING id"
                ).fetchone()
            assert visitor.get(f"/admin/players/player/{ada}/change/").status_code == 200
        finally:
            pooled.stop()
