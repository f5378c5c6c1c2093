"""The three kinds of process that make up a running site."""

import os
import resource
import sys
import time
import uuid
from argparse import ArgumentParser

from django.conf import settings
from django.core.management import CommandError

from puzzles.core import queueing
from tokenflip_site.serving import network, pulse
from tokenflip_site.serving.supervisor import Child, Supervisor

START_SECONDS = 120
MAX_CONNECTIONS = 4096
_OTHER_FILES = 128
_CELERY = "celery --quiet --app tokenflip_site.celery"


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
    child = _child(
        "web server",
        "granian --interface asginl --http 1 --no-ws --log-level error --respawn-failed-workers"
        f" --backpressure {connections}"
        f" --workers {workers} --host {network.address_of(host)} --port {port}"
        " tokenflip_site.asgi:application",
    )
    if not settings.PUBLIC_HOSTS:
        child.environment["TOKENFLIP_ALLOWED_HOSTS"] = ",".join(network.host_names(host))
    return child


def _raise_open_files_limit() -> int:
    """For this process and its children. macOS starts a shell with 256."""
    wanted = MAX_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return raised


def worker(queue: str = queueing.MAIN_QUEUE) -> Child:
    child = _child(
        "worker" if queue == queueing.MAIN_QUEUE else f"worker for {queue} calls",
        f"{_CELERY} worker --pool solo --without-gossip --without-mingle --without-heartbeat"
        f" --queues {queue}",
    )
    child.pulse_file = settings.DATA_DIR / "queue" / f"{uuid.uuid4()}.pulse"
    child.environment[pulse.FILE_VARIABLE] = str(child.pulse_file)
    return child


def workers() -> list[Child]:
    """Calls to the outside have a worker of their own, so that a slow one holds up no other job."""
    return [worker(), worker(queueing.OUTSIDE_QUEUE)]


def beat() -> Child:
    # Every periodic task runs at start-up, so beat has no state worth keeping.
    return _child("beat", f"{_CELERY} beat --scheduler celery.beat.Scheduler")


def _child(name: str, command: str) -> Child:
    environment = {
        "PYTHONUNBUFFERED": "1",
        # The solver multiplies no matrices, so a thread pool would only cost memory.
        "OPENBLAS_NUM_THREADS": "1",
        **os.environ,
    }
    checkout = settings.PACKAGE_DIR.parent
    if (checkout / "manage.py").exists():
        # manage.py also works where only the dependencies are installed.
        paths = [str(checkout), environment.get("PYTHONPATH", "")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # -P, or a folder called `puzzles` or `solver` where the site is started would be imported.
    return Child(name, [sys.executable, "-P", "-m", *command.split()], environment)


def wait_until_serving(supervisor: Supervisor, web: Child, host: str, port: int) -> bool:
    """False if asked to stop first."""
    deadline = time.monotonic() + START_SECONDS
    while not network.answers(host, port):
        if not supervisor.pause():
            return False
        if web.process.poll() is not None:
            raise CommandError("The web server could not start. Its reason is above.")
        if time.monotonic() > deadline:
            raise CommandError(f"The web server did not answer within {START_SECONDS} seconds.")
    return True
