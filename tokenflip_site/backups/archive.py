"""The backup file: gzipped JSON Lines, read and written as a stream.

A header comes first. Each table is a line that describes it, then lines that each hold a
batch of its rows. The last line has the SHA-256 of all the others.
"""

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

VERSION = 1
_MAGIC = b'{"format":"tokenflip-backup",'
_LAST_LINE = b'{"sha256":'

Rows = list[list[Any]]


class BackupError(Exception):
    """The message is one line, fit to show."""


@dataclass(frozen=True)
class Header:
    release: str
    created_at: str
    time_zone: str
    # Every applied migration as "app.name". Together they define the tables and their columns.
    migrations: list[str]
    secret_key: str | None
    secret_key_digest: str


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    # The highest id ever given out, which a deleted row may have held.
    last_id: int | None


def write(path: Path, header: Header, contents: Iterable[Table | Rows]) -> None:
    first = {"format": "tokenflip-backup", "version": VERSION, **asdict(header)}
    digest = hashlib.sha256()
    with (
        replacing(path) as file,
        gzip.GzipFile(filename="", mode="wb", compresslevel=3, fileobj=file) as packed,
    ):
        for item in chain([first], contents):
            line = _line(asdict(item) if isinstance(item, Table) else item)
            digest.update(line)
            packed.write(line)
        packed.write(_line({"sha256": digest.hexdigest()}))


def verify(path: Path) -> Header:
    """Read the whole file, and return its header if every byte is as it was written."""
    lines = _checked_lines(path)
    first = next(lines)
    if not first.startswith(_MAGIC + b'"version":%d,' % VERSION):
        if not _unpacks(path):
            raise BackupError(f"{path} is damaged: it cannot be unpacked.")
        raise BackupError(
            f"{path} is in a newer format than this release reads. Upgrade Token Flip first."
        )
    for _ in lines:
        pass
    fields = json.loads(first)
    return Header(**{name: fields[name] for name in Header.__dataclass_fields__})


def contents(path: Path) -> Iterator[Table | Rows]:
    """What follows the header of a verified file. Raises at the end if it has changed since."""
    lines = _checked_lines(path)
    next(lines)
    for line in lines:
        item = json.loads(line)
        yield Table(**item) if isinstance(item, dict) else item


def is_backup(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as packed:
        return packed.read(len(_MAGIC)) == _MAGIC
    return False


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes the name only once it is whole and on disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    # The new name is durable once its folder is. Not every file system can sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _unpacks(path: Path) -> bool:
    """By gzip's own checksum, which holds whatever the format inside."""
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as packed:
        while packed.read(1 << 20):
            pass
        return True
    return False


def _line(item: object) -> bytes:
    return json.dumps(item, separators=(",", ":")).encode() + b"\n"


def _checked_lines(path: Path) -> Iterator[bytes]:
    damaged = f"{path} is damaged"
    digest = hashlib.sha256()
    try:
        with path.open("rb") as file, gzip.GzipFile(fileobj=file) as packed:
            if not file.peek().startswith(b"\x1f\x8b") or packed.read(len(_MAGIC)) != _MAGIC:
                raise BackupError(f"{path} is not a Token Flip backup, or its start is damaged.")
            for line in chain([_MAGIC + packed.readline()], packed):
                if line.startswith(_LAST_LINE):
                    if line != _line({"sha256": digest.hexdigest()}) or packed.read(1):
                        raise BackupError(f"{damaged}: its checksum does not match.")
                    return
                digest.update(line)
                yield line
    except EOFError:
        pass
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"{damaged}: it cannot be unpacked.") from error
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    raise BackupError(f"{damaged}: its end is missing.")
