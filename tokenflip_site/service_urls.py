"""Settings for the database, Redis, mail and Sentry, from their URLs.

A URL may hold a password, so no refusal here repeats one.
"""

import re
import sys
from email.utils import parseaddr
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from environ import Env

from puzzles.web.limits.pools import DATABASE_CONNECTIONS
from tokenflip_site import environment
from tokenflip_site.environment import BadSetting

_LIBPQ_KEYS = {"host": "HOST", "port": "PORT", "dbname": "NAME"}


def database(name: str, default_file: Path) -> dict[str, Any]:
    url = _url(name, "postgres", "postgresql", "sqlite")
    if url is None:
        return _sqlite(default_file)
    # django-environ would read a + in the path as a space.
    address = environment.text(name).replace(url.path, url.path.replace("+", "%2B"))
    config: dict[str, Any] = Env.db_url_config(address)
    if url.scheme == "sqlite":
        if url.netloc or config["NAME"] == ":memory:":
            raise BadSetting(name, "must name a file, as in sqlite:////srv/tokenflip.sqlite3.")
        return _sqlite(Path(config["NAME"]).resolve())
    config |= _postgres_hosts(url)
    # libpq's way to name a socket is postgres:///NAME?host=/FOLDER.
    for option, key in _LIBPQ_KEYS.items():
        if option in config.get("OPTIONS", {}):
            config[key] = str(config["OPTIONS"].pop(option))
    if not config["NAME"]:
        raise BadSetting(name, "must end in the database's name, as in postgres://USER@HOST/NAME.")
    # The pool's own waits run to minutes. These make an outage quick to report and to leave.
    pool = {"min_size": 1, "max_size": DATABASE_CONNECTIONS, "timeout": 2, "reconnect_timeout": 1}
    options = {"connect_timeout": 5, "tcp_user_timeout": 10_000, **config.get("OPTIONS", {})}
    # The pool reuses connections, and Django refuses a conn_max_age beside it.
    reuse = {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    # PgBouncer may send the next statement to another server connection, which has no such cursor.
    cursors = {"DISABLE_SERVER_SIDE_CURSORS": True}
    return config | reuse | cursors | {"OPTIONS": options | {"pool": pool}}


def _postgres_hosts(url: SplitResult) -> dict[str, Any]:
    """django-environ lowers a socket's folder, leaves it encoded, and misplaces a list's ports."""
    hosts = _hosts(url)
    if len(hosts) == 1 and "%" not in hosts[0].netloc:
        return {}
    names = (re.sub(r":[0-9]*$", "", host.netloc).strip("[]") for host in hosts)
    return {
        "HOST": ",".join(map(unquote, names)),
        "PORT": ",".join(str(host.port or 5432) for host in hosts),
    }


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a reader that turns writer fails instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL, because NORMAL can drop confirmed presses when the power fails.
            # On macOS, only fullfsync reaches the disk.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def redis(name: str) -> str:
    url = _url(name, "redis", "rediss")
    if url is None:
        return ""
    if not (url.hostname and re.fullmatch("/?[0-9]*", url.path)):
        raise BadSetting(name, "must look like redis://HOST:6379/0.")
    options = dict(parse_qsl(url.query))
    if any(url.scheme == "redis" or not option.startswith("ssl_") for option in options):
        raise BadSetting(name, "takes no options after the ?, apart from ssl_ ones with rediss://.")
    if (
        unknown := options.keys()
        - signature(import_module("redis").SSLConnection).parameters.keys()
    ):
        raise BadSetting(name, f"{min(unknown)!r} is not an option that Redis's client has.")
    if url.scheme == "rediss":
        # Left unsaid, Celery checks no certificate. Only these spellings suit it and redis-py.
        checks = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if checks not in ("required", "optional", "none"):
            raise BadSetting(name, "takes required, optional or none for ssl_cert_reqs.")
        options["ssl_cert_reqs"] = checks
    # Celery would read a ; as the start of a second address.
    return url._replace(netloc=url.netloc.replace(";", "%3B"), query=urlencode(options)).geturl()


def mail(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings. There is no console backend: it would log reset links."""
    url = _url(name, "smtp", "smtp+tls", "smtp+ssl", "filemail")
    if url is None:
        return {}
    if not (url.path.strip("/") if url.scheme == "filemail" else url.hostname):
        raise BadSetting(
            name, "must look like smtp+tls://USER:PASSWORD@HOST or filemail:///FOLDER."
        )
    config: dict[str, Any] = Env.email_url_config(environment.text(name))
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise BadSetting(name, "needs a user name and password in ASCII, which is all SMTP sends.")
    usual_port = {"smtp+tls": 587, "smtp+ssl": 465}.get(url.scheme, 25)
    return config | {
        "EMAIL_PORT": url.port or usual_port,
        "EMAIL_FILE_PATH": "/" + unquote(url.path).lstrip("/"),
        "EMAIL_TIMEOUT": 10,
    }


def sentry(name: str) -> str:
    url = _url(name, "https", "http")
    if url is None:
        return ""
    if not (url.username and url.hostname and re.fullmatch(".*/[0-9]+", url.path)):
        raise BadSetting(name, "must look like https://KEY@HOST/NUMBER.")
    if not find_spec("sentry_sdk"):
        raise BadSetting(
            name, f"needs the sentry extra. Run: {sys.executable} -m pip install sentry-sdk"
        )
    return url.geturl()


def sender(name: str, default: str) -> str:
    value = environment.text(name, default)
    if "\n" in value or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise BadSetting(name, f"{value!r} is not a mail address.")
    return value


def _url(name: str, *schemes: str) -> SplitResult | None:
    value = environment.text(name)
    if not value:
        return None
    if not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise BadSetting(name, f"must begin with {':// or '.join(schemes)}://.")
    try:
        url = urlsplit(value)
        # An @ further on means that a password's / or ? has been read as the end of the host.
        if (
            0 in [host.port for host in _hosts(url)]
            or url.fragment
            or (url.netloc and "@" in url.path + url.query)
        ):
            raise ValueError
    except ValueError:
        raise BadSetting(
            name,
            "is not a valid URL. Check the port, and percent-encode any / ? # [ in a password.",
        ) from None
    return url


def _hosts(url: SplitResult) -> list[SplitResult]:
    """Only PostgreSQL takes several, with commas between."""
    hosts = url.netloc.rpartition("@")[2]
    several = hosts.split(",") if url.scheme.startswith("postgres") else [hosts]
    return [url._replace(netloc=host) for host in several]
