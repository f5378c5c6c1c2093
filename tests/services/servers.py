"""Throwaway PostgreSQL, Redis, nginx and Caddy servers, each on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from functools import cached_property
from pathlib import Path

import psutil
import psycopg
import redis
import trustme

from tests import requirements
from tests.services.site import PREPARE_DATABASE, Site, free_port, wait_for


class Server:
    """Started on entry, and deleted on exit. Data and port survive `stop` then `start`."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.process = None
        self.user = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"tokenflip-{type(self).__name__.lower()}-"))
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "server.log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, user=self.user
            )
        wait_for(lambda: self.process.poll() is not None or self.answers(), type(self).__name__)
        assert self.process.poll() is None, log.read_text()
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def freeze(self):
        """Keep the connections open, and answer nothing."""
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        main = psutil.Process(self.process.pid)
        main.send_signal(number)
        for child in main.children():
            try:
                child.send_signal(number)
            except psutil.NoSuchProcess:
                continue


class Postgres(Server):
    # PostgreSQL's "fast" shutdown, which does not wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, *, durable=False):
        """Only a `durable` server waits for the disk at each commit, as a real one does."""
        super().__init__()
        self.durable = durable
        self.url = self._url("postgres")
        self.programs = Path(requirements.program("initdb")).parent
        # The server refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "--username tokenflip --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync"
        subprocess.run(
            [self.programs / "initdb", "--pgdata", "data", *options.split()],
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def command(self):
        return [
            self.programs / "postgres",
            *("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""),
            *(() if self.durable else ("-F",)),
        ]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The address of a migrated database, like the one that a `Site` has on SQLite."""
        return self._url(self._copy_of(self._prepared))

    def empty_database(self):
        return self._url(self._copy_of("template1"))

    @cached_property
    def _prepared(self):
        name = self._copy_of("template1")
        with tempfile.TemporaryDirectory() as folder:
            Site(folder, DATABASE_URL=self._url(name)).python(PREPARE_DATABASE)
        return name

    def _copy_of(self, template):
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def _url(self, database):
        return f"postgres://tokenflip@127.0.0.1:{self.port}/{database}"


class PgBouncer(Server):
    """In transaction mode, and keeping nothing from one transaction to the next."""

    def __init__(self, postgres):
        super().__init__()
        self.postgres, self.user = postgres, postgres.user
        self.url = postgres.url.replace(f":{postgres.port}/", f":{self.port}/")
        self.program = requirements.program("pgbouncer")

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgres.port} user=tokenflip",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            "server_reset_query_always = 1",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines))

    def command(self):
        return [self.program, "pgbouncer.ini"]

    answers = Postgres.answers


class Redis(Server):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.program = requirements.program("redis-server")

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url, socket_timeout=1, retry=None) as client:
                return client.ping()
        except redis.RedisError:
            return False


class Proxy(Server):
    """Serves a site over HTTPS. `authority` is the file that vouches for its certificate."""

    def __init__(self, program, settings, site):
        super().__init__()
        self.program, self.settings, self.site = requirements.program(program), settings, site
        self.url = f"https://127.0.0.1:{self.port}"

    def prepare(self):
        authority, self.authority = trustme.CA(), str(self.folder / "authority.pem")
        authority.cert_pem.write_to_path(self.authority)
        certificate = authority.issue_cert("127.0.0.1")
        certificate.cert_chain_pems[0].write_to_path(self.folder / "flip.crt")
        certificate.private_key_pem.write_to_path(self.folder / "flip.key")

    def adapted(self, replacements):
        settings = self.settings
        for documented, ours in replacements.items():
            assert documented in settings
            settings = settings.replace(documented, ours)
        return settings

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Nginx(Proxy):
    """With the manual's settings but for their addresses and files."""

    def __init__(self, main_settings, server_settings, site):
        super().__init__("nginx", f"{main_settings} http {{ {server_settings} }}", site)

    def prepare(self):
        super().prepare()
        # Debian's own nginx.conf turns gzip on. Its folders are not ours to write in.
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        ours = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "http://127.0.0.1:8000": self.site.url,
            "/etc/ssl/": f"{self.folder}/",
            "http {": f"http {{ gzip on; access_log off; {folders}",
        }
        (self.folder / "nginx.conf").write_text(self.adapted(ours))

    def command(self):
        alone = "daemon off; master_process off; pid nginx.pid;"
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr", "-g", alone]


class Caddy(Proxy):
    """With the shipped Caddyfile, but a certificate of the test's own."""

    def __init__(self, settings, site):
        super().__init__("caddy", settings, site)

    def prepare(self):
        super().prepare()
        ours = {
            "flip.example.org {": f"{self.url} {{\nbind 127.0.0.1\ntls flip.crt flip.key",
            "127.0.0.1:8000": f"127.0.0.1:{self.site.port}",
            # It asks no certificate authority, and opens no other port.
            "\tlog {": "admin off\nauto_https off\nlog {",
        }
        (self.folder / "Caddyfile").write_text(self.adapted(ours))

    def command(self):
        homes = [f"XDG_{kind}_HOME={self.folder}" for kind in ("CONFIG", "DATA")]
        return ["env", *homes, self.program, "run", "--config", "Caddyfile"]
