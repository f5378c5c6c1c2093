"""The folder that lets a site run with no other service."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from tokenflip_site.environment import BadSetting

SERVE_LOCK = "serve.lock"
RUNNING_LOCK = "running.lock"


class AlreadyServed(Exception):
    """Another `serve` has the folder. The argument is its address."""


def open_data_folder(configured: str) -> Path:
    folder = Path(configured).expanduser().resolve() if configured else user_data_path("tokenflip")
    with _writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "queue").mkdir(exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with _writing_to(folder):
        if not path.exists():
            # A link appears whole or not at all, so processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        key = path.read_text().strip()
    if not key:
        raise BadSetting("TOKENFLIP_DATA_DIR", f"{path} is empty. Delete it to get a new key.")
    return key


@contextmanager
def serving(folder: Path, address: str) -> Iterator[None]:
    """Hold the folder for one `serve`. The system lets go of it however the process ends."""
    with (folder / SERVE_LOCK).open("a+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            raise AlreadyServed(lock.read()) from None
        lock.truncate(0)
        lock.write(address)
        lock.flush()
        with running(folder):
            yield


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """Mark the folder as in use. Any number of processes may do so at once."""
    with (folder / RUNNING_LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def is_served(folder: Path) -> bool:
    try:
        with (folder / RUNNING_LOCK).open("r+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadSetting(
            "TOKENFLIP_DATA_DIR", f"cannot write to {folder}: {error.strerror}."
        ) from error
