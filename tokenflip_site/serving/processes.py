"""The three kinds of process that make up a running site."""

import os
import resource
import sys
import time
import uuid
from argparse import ArgumentParser
from functools import cache
from importlib import import_module

from celery.apps.beat import Beat
from celery.apps.worker import Worker
from django.conf import settings
from django.core.management import CommandError

from puzzles.core import queueing
from tokenflip_site.celery import app
from tokenflip_site.serving import network
from tokenflip_site.serving.pulse import Pulse
from tokenflip_site.serving.supervisor import Child, Supervisor

START_SECONDS = 120
MAX_CONNECTIONS = 4096
_OTHER_FILES = 128


def add_web_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network play.")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1, help="Web processes: one for each core.")


def check_web_arguments(host: str, port: int, workers: int) -> None:
    if not 0 < workers <= 64:
        raise CommandError(f"--workers must be from 1 to 64, not {workers}.", returncode=2)
    network.check_address(host, port)


def web_server(host: str, port: int, workers: int) -> Child:
    # Past this many, connections wait their turn instead of taking the files that Django needs.
    connections = min(MAX_CONNECTIONS, max(1, _raise_open_files_limit() - _OTHER_FILES))
    arguments = (
        "--interface asginl --http 1 --no-ws --log-level error --respawn-failed-workers"
        f" --backpressure {connections}"
        f" --workers {workers} --host {network.address_of(host)} --port {port}"
    ).split()
    if not settings.PUBLIC_HOSTS:
        settings.ALLOWED_HOSTS = [*network.host_names(host), *settings.ALLOWED_HOSTS]
    # Loaded here, so that every web process shares one copy and a replacement starts at once.
    import_module("tokenflip_site.wsgi")

    def work() -> None:
        import_module("granian.cli").cli(
            [*arguments, "--process-name", "tokenflip granian", "tokenflip_site.asgi:application"],
            auto_envvar_prefix="GRANIAN",
        )

    return Child("web server", "granian", work)


def _raise_open_files_limit() -> int:
    """For this process and its children. macOS starts a shell with 256."""
    wanted = MAX_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return raised


class _Worker(Worker):
    def set_process_status(self, info: str) -> None:
        """Keeps the title that the supervisor gave."""


class _Beat(Beat):
    def set_process_title(self) -> None:
        """Keeps the title that the supervisor gave."""


def worker(queue: str = queueing.MAIN_QUEUE) -> Child:
    _load_jobs()
    pulse_file = settings.DATA_DIR / "queue" / f"{uuid.uuid4()}.pulse"

    def work() -> None:
        Pulse(str(pulse_file)).start()
        celery = _Worker(
            app=app,
            queues=[queue],
            pool_cls="solo",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        celery.start()
        sys.exit(celery.exitcode)

    if queue == queueing.MAIN_QUEUE:
        return Child("worker", "worker", work, pulse_file=pulse_file)
    return Child(f"worker for {queue} calls", queue, work, pulse_file=pulse_file)


def workers() -> list[Child]:
    """Calls to the outside have a worker of their own, so that a slow one holds up no other job."""
    return [worker(), worker(queueing.OUTSIDE_QUEUE)]


def beat() -> Child:
    _load_jobs()
    # Every periodic task runs at start-up, so beat has no state worth keeping.
    return Child(
        "beat", "beat", lambda: _Beat(app=app, scheduler="celery.beat.Scheduler", quiet=True).run()
    )


@cache
def _load_jobs() -> None:
    """Before any fork, so that the workers and beat share one copy."""
    # The command has just run Django's checks, and Celery would repeat them in every child.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.loader.import_default_modules()
    app.finalize()
    import_module("celery.worker.consumer")
    import_module(settings.CELERY_BROKER_TRANSPORT.partition(":")[0])


def wait_until_serving(supervisor: Supervisor, web: Child, host: str, port: int) -> bool:
    """False if asked to stop first."""
    deadline = time.monotonic() + START_SECONDS
    while not network.answers(host, port):
        if not supervisor.pause():
            return False
        if not web.process.is_alive():
            raise CommandError("The web server could not start. Its reason is above.")
        if time.monotonic() > deadline:
            raise CommandError(f"The web server did not answer within {START_SECONDS} seconds.")
    return True
