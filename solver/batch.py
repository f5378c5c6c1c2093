"""Solving many boards of one geometry at once, as rows of 64-bit words."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver.errors import BoardError, BudgetExceeded
from solver.geometry import Geometry, cells_of
from solver.gf2 import eliminate
from solver.quiet import Part, as_words, span

# Working arrays hold about this many words, whatever the number of boards, and so stay in cache.
_CHUNK_WORDS = 1 << 15
_LISTED_PATTERNS = 12

Words = NDArray[np.uint64]


def solve_many(
    boards: ArrayLike, *, wrap: bool = False, geometry: Geometry | None = None
) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
    """Shortest solutions of an array of shape (n, height, width) in which True is black.

    Gives the lengths, -1 where there is no solution, and the presses in the shape of `boards`.
    Pass `geometry` for holes or flip shapes.
    """
    array = _as_boards(boards)
    count, height, width = array.shape
    geometry = geometry or Geometry(width, height, wrap=wrap)
    if (geometry.width, geometry.height) != (width, height) or wrap > geometry.wrap:
        raise BoardError(f"These boards do not fit the geometry given, which is {geometry}.")
    batch = _batch_for(geometry)
    lengths, presses = np.empty(count, np.int16), np.empty(array.shape, np.bool_)
    step = _CHUNK_WORDS // (batch.words + 1)
    for start in range(0, count, step):
        chunk = slice(start, start + step)
        lengths[chunk], flat = batch.solve(_as_flags(array[chunk]).reshape(-1, geometry.size))
        presses[chunk] = flat.reshape(-1, height, width)
    return lengths, presses


def _as_boards(boards: ArrayLike) -> NDArray[np.generic]:
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise BoardError("The boards are not all of one size.") from error
    if array.ndim != 3:
        raise BoardError(f"Boards come as an array of shape (n, height, width), not {array.shape}.")
    return array


def _as_flags(chunk: NDArray[np.generic]) -> NDArray[np.bool_]:
    if chunk.dtype.kind != "b" and not (chunk.dtype.kind in "iuf" and np.isin(chunk, (0, 1)).all()):
        raise BoardError("Boards hold True or 1 for black and False or 0 for white, nothing else.")
    return chunk.astype(np.bool_, copy=False)


class _Batch:
    def __init__(self, geometry: Geometry) -> None:
        elimination = eliminate(geometry)
        if not elimination.provable:
            raise BudgetExceeded(
                f"A {geometry} board has too many solutions to prove the shortest. "
                "Use solve, which says whether each answer is proven."
            )
        self._size = size = geometry.size
        self._holes = list(cells_of(geometry.holes))
        self._parts = elimination.parts
        self.words = -(-(size + len(elimination.stubborn)) // 64)
        self._tables = [as_words(table, self.words) for table in elimination.byte_tables()]
        self._syndrome = as_words([(elimination.solutions - 1) << size], self.words)[0]
        self._spans = {
            part: as_words(span(part.patterns), self.words)
            for part in self._parts
            if len(part.patterns) <= _LISTED_PATTERNS
        }

    def solve(self, boards: NDArray[np.bool_]) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
        if self._holes and boards[:, self._holes].any():
            raise BoardError("A board is black where the geometry has a hole.")
        responses = self._respond(boards)
        unsolvable = np.zeros(len(boards), np.bool_)
        for word in np.flatnonzero(self._syndrome).tolist():
            unsolvable |= responses[:, word] & self._syndrome[word] != 0
        solvable = np.flatnonzero(~unsolvable)
        if self._parts:
            presses = responses.take(solvable, axis=0)
            for part in self._parts:
                self._shorten(presses, part)
            responses[:] = 0
            responses[solvable] = presses
        lengths = np.zeros(len(boards), np.int16)
        for word in range(self.words):
            lengths += np.bitwise_count(responses[:, word])
        lengths[unsolvable] = -1
        flags = np.unpackbits(responses.view(np.uint8).ravel(), bitorder="little")
        return lengths, flags.view(np.bool_).reshape(len(boards), -1)[:, : self._size]

    def _respond(self, boards: NDArray[np.bool_]) -> Words:
        # Packing one long row is several times quicker than packing along an axis.
        padded = np.zeros((len(boards), 8 * len(self._tables)), np.bool_)
        padded[:, : self._size] = boards
        packed = np.packbits(padded.ravel(), bitorder="little").reshape(len(boards), -1)
        responses = np.zeros((len(boards), self.words), "<u8")
        for table, values in zip(self._tables, packed.T, strict=True):
            responses ^= table.take(values, axis=0)
        return responses

    def _shorten(self, presses: Words, part: Part) -> None:
        patterns = self._spans.get(part)
        if patterns is None:
            for row in presses:
                shortest = part.shorten(int.from_bytes(row.tobytes(), "little"))
                row[:] = as_words([shortest], self.words)[0]
            return
        by_word = np.ascontiguousarray(patterns.T)
        step = _CHUNK_WORDS // len(patterns)
        for start in range(0, len(presses), step):
            block = presses[start : start + step]
            lengths = np.zeros((len(block), len(patterns)), np.uint16)
            for word in range(self.words):
                lengths += np.bitwise_count(block[:, word, None] ^ by_word[word])
            block ^= patterns.take(lengths.argmin(axis=1), axis=0)


_batch_for = lru_cache(maxsize=8)(_Batch)
