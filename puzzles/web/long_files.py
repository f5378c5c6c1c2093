"""Answering with a file that may be too long to hold in memory."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase

MOST_IN_MEMORY = 1024 * 1024


class LongFile(FileResponse):
    """The gateway sends this from disk, piece by piece."""


def spooled(pieces: Iterable[bytes]) -> IO[bytes]:
    """A nameless file, open at its end. Closing it deletes it."""
    file = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115 - the caller closes it
    for piece in pieces:
        file.write(piece)
    return file


def response_of(pieces: Iterable[str], content_type: str) -> HttpResponseBase:
    """All of it is written first, so a failure gives an error and never half a file."""
    file = spooled(piece.encode() for piece in pieces)
    is_long = file.tell() > MOST_IN_MEMORY
    file.seek(0)
    if is_long:
        return LongFile(file, content_type=content_type)
    with file:
        return HttpResponse(file.read(), content_type=content_type)
