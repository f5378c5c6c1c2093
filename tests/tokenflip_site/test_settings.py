"""The settings module, run afresh under each environment."""

import os
import runpy
import sqlite3
import sys
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis.connection import parse_url

from tests.services.site import Site
from tokenflip_site import environment

PRODUCTION = {
    "TOKENFLIP_HTTPS": "on",
    "TOKENFLIP_ALLOWED_HOSTS": "flip.test",
    "EMAIL_URL": "smtp+tls://mailer:hunter2@127.0.0.1",
}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def settings_under(**variables):
        monkeypatch.setattr(os, "environ", {"TOKENFLIP_DATA_DIR": str(tmp_path), **variables})
        return runpy.run_module("tokenflip_site.settings")

    return settings_under


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "127.0.0.1"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/site"),
        ("DATABASE_URL", "postgres://me:hunter2/x@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://me:12#hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:///"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:99999/0"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/first"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/0?colour=red"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1/0?ssl_cert_reqs=maybe"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1/0?ssl_ca_cert=ca.pem"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:5432,127.0.0.1:port/site"),
        ("EMAIL_URL", "smtp+tls://me:hunter2%C3%A9@127.0.0.1"),
        ("EMAIL_URL", "imap://me:hunter2@127.0.0.1"),
        ("EMAIL_URL", "smtp://"),
        ("SENTRY_DSN", "hunter2"),
        ("SENTRY_DSN", "http://127.0.0.1/1"),
        ("SENTRY_DSN", "http://hunter2@127.0.0.1/project"),
        ("EMAIL_URL", "consolemail://"),
        ("TOKENFLIP_FROM_EMAIL", "nobody"),
        ("TOKENFLIP_TIME_ZONE", "Mars/Olympus"),
        ("TOKENFLIP_TIME_ZONE", "../etc"),
        ("TOKENFLIP_TIME_ZONE", "Europe"),
        ("TOKENFLIP_TIMEZONE", "Europe/Paris"),
        ("TOKENFLIP_RATE_LIMITS", "sometimes"),
        ("TOKENFLIP_HTTPS", "two\nlines"),
        ("TOKENFLIP_HSTS_SECONDS", "-1"),
        ("TOKENFLIP_ALLOWED_HOSTS", "https://flip.test"),
        ("TOKENFLIP_ALLOWED_HOSTS", "flip.test:8000"),
        ("TOKENFLIP_TRUSTED_PROXIES", "nginx"),
        ("TOKENFLIP_SECRET_KEY", "hunter2"),
        ("TOKENFLIP_DATA_DIR", "/dev/null/site"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_with_no_password(load, name, value):
    with pytest.raises(ImproperlyConfigured) as refusal:
        load(**{name: value})
    (line,) = str(refusal.value).splitlines()
    assert line.startswith(f"{name}: ")
    assert "hunter2" not in line


def test_a_bad_setting_stops_the_real_command(tmp_path):
    done = Site(tmp_path, TOKENFLIP_TIME_ZONE="Mars/Olympus").command("serve")
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert line.startswith("TOKENFLIP_TIME_ZONE: ")


def test_mail_needs_named_hosts(load):
    with pytest.raises(ImproperlyConfigured, match="TOKENFLIP_ALLOWED_HOSTS"):
        load(**PRODUCTION | {"TOKENFLIP_ALLOWED_HOSTS": "*"})


def test_the_defaults_are_safe_and_an_empty_variable_is_unset(load, tmp_path):
    found = load(DATABASE_URL="", TOKENFLIP_RATE_LIMITS=" ", TOKENFLIP_PORT="tcp://127.0.0.1:80")
    assert (found["DEBUG"], found["RATE_LIMITS"], found["TRUSTED_PROXIES"]) == (False, True, [])
    assert found["DATABASES"]["default"]["NAME"] == tmp_path / "tokenflip.sqlite3"
    assert found["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_urls_keep_their_encoded_passwords_and_options(load):
    found = load(
        DATABASE_URL="postgresql://me:a%2Fb%40c@127.0.0.1:6543/site?sslmode=require", **PRODUCTION
    )
    database = found["DATABASES"]["default"]
    assert (database["PASSWORD"], database["PORT"]) == ("a/b@c", 6543)
    assert database["OPTIONS"]["sslmode"] == "require"
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == (587, True)
    assert found["DEFAULT_FROM_EMAIL"] == "Token Flip <noreply@flip.test>"


def test_the_deployment_check_is_clean_with_production_settings(tmp_path):
    done = Site(tmp_path, **PRODUCTION).command("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
    assert "no issues (2 silenced)" in done.stdout


@pytest.mark.parametrize("query", ["", "?ssl_cert_reqs=CERT_REQUIRED"])
def test_redis_over_tls_checks_certificates(load, query):
    broker = load(REDIS_URL=f"rediss://127.0.0.1/0{query}")["CELERY_BROKER_URL"]
    assert broker == "rediss://127.0.0.1/0?ssl_cert_reqs=required"


def test_a_hosting_services_conn_max_age_gives_way_to_the_pool(load):
    loaded = load(DATABASE_URL="postgres://me@127.0.0.1/site?conn_max_age=60")
    assert loaded["DATABASES"]["default"]["CONN_MAX_AGE"] == 0


def test_a_semicolon_stays_in_the_redis_password(load):
    found = load(REDIS_URL="redis://:one;two@127.0.0.1/0")
    assert Connection(found["CELERY_BROKER_URL"]).password == "one;two"
    assert parse_url(found["REDIS_URL"])["password"] == "one;two"


def test_a_plus_stays_in_a_path(load, tmp_path):
    found = load(
        DATABASE_URL=f"sqlite:///{tmp_path}/c++/a%20b.sqlite3",
        EMAIL_URL=f"filemail://{tmp_path}/c++",
    )
    assert found["DATABASES"]["default"]["NAME"] == tmp_path / "c++" / "a b.sqlite3"
    assert found["EMAIL_FILE_PATH"] == f"{tmp_path}/c++"


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgresql:///site?host=/run/Postgres&port=6543", "/run/Postgres", "6543"),
        ("postgresql://?host=/run/Postgres&dbname=site", "/run/Postgres", ""),
        ("postgresql://me@%2Frun%2FPostgres/site", "/run/Postgres", "5432"),
        ("postgres://me@//run/Postgres/site", "/run/Postgres", ""),
        ("postgresql://me@one.test:6543,two.test:7654/site", "one.test,two.test", "6543,7654"),
        ("postgresql://me@one.test,two.test:7654/site", "one.test,two.test", "5432,7654"),
    ],
)
def test_libpqs_sockets_and_lists_of_hosts_are_understood(load, url, host, port):
    found = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert (found["NAME"], found["HOST"], found["PORT"]) == ("site", host, port)
    assert not found["OPTIONS"].keys() & {"host", "port", "dbname"}


def test_a_zone_that_the_system_lacks_gets_one_line(load, monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "SYSTEM_ZONES", tmp_path)
    with pytest.raises(ImproperlyConfigured, match=r"^TOKENFLIP_TIME_ZONE: .*time zone data"):
        load(TOKENFLIP_TIME_ZONE="Europe/Paris")


def test_an_ipv6_address_is_not_taken_for_the_senders_domain(load):
    found = load(TOKENFLIP_ALLOWED_HOSTS="[::1]")
    assert found["DEFAULT_FROM_EMAIL"] == "Token Flip <noreply@localhost>"


def test_sqlite_waits_for_the_disk_itself_on_macos_too(load):
    database = load()["DATABASES"]["default"]
    with closing(sqlite3.connect(database["NAME"])) as connection:
        connection.executescript(database["OPTIONS"]["init_command"])
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({}, "max-age=31536000"),
        ({"SUBDOMAINS": "on", "PRELOAD": "on"}, "max-age=31536000; includeSubDomains; preload"),
        ({"SECONDS": "0", "PRELOAD": "on"}, "max-age=0"),
    ],
)
def test_hsts_binds_this_host_alone_and_can_be_withdrawn(load, settings, client, variables, header):
    found = load(**PRODUCTION, **{f"TOKENFLIP_HSTS_{key}": variables[key] for key in variables})
    for name in (name for name in found if "HSTS" in name):
        setattr(settings, name, found[name])
    assert client.get("/about/", secure=True)["Strict-Transport-Security"] == header


def test_backups_go_in_the_data_folder_unless_moved_or_switched_off(load, tmp_path):
    assert load()["BACKUP_DIR"] == tmp_path / "backups"
    assert load(TOKENFLIP_BACKUP_DIR=f"{tmp_path}/elsewhere")["BACKUP_DIR"].name == "elsewhere"
    assert load(TOKENFLIP_BACKUP_DIR="Off")["BACKUP_DIR"] is None


def test_a_sentry_address_without_the_extra_says_what_to_install(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentry_sdk", None)
    with pytest.raises(ImproperlyConfigured, match=r"^SENTRY_DSN: .* pip install sentry-sdk$"):
        load(SENTRY_DSN="http://key@127.0.0.1/1")
