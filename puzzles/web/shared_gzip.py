"""Gzip for streams that send the same parts, each of which is compressed once for them all."""

import struct
import zlib
from functools import lru_cache

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_BLOCK = b"\x03\0"


class SharedGzip:
    """One stream. A reader can unpack each part as soon as it has it."""

    def __init__(self) -> None:
        self._checksum = self._size = 0

    def pack(self, part: bytes) -> bytes:
        header = b"" if self._size else _HEADER
        self._checksum, self._size = zlib.crc32(part, self._checksum), self._size + len(part)
        return header + _deflated(part)

    def end(self) -> bytes:
        return _LAST_BLOCK + struct.pack("<II", self._checksum, self._size % 2**32)


@lru_cache(maxsize=64)
def _deflated(part: bytes) -> bytes:
    """Blocks that refer to nothing before them and end on a whole byte, so fit in any stream."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return packer.compress(part) + packer.flush(zlib.Z_SYNC_FLUSH)
