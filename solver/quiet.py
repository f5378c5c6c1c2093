"""Choosing the quiet patterns that make a solution shortest.

A board's solutions are any one of them plus each combination of quiet patterns. Patterns that
share no cell cannot affect each other's worth, so they fall into parts, each minimised alone.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver.geometry import cells_of, flags_of

MAX_QUIET_PATTERNS = 20
"""The most patterns in one part for which every combination is tried."""

# Combinations are tried in a loop up to the first, as one array up to the second, and beyond that
# by a transform. Each is the quickest in its range.
_LOOPED_PATTERNS = 5
_LOW_PATTERNS = 8
_IMPROVING_STEPS = 20_000


def span(masks: Iterable[int]) -> list[int]:
    """Every combination of the masks. Bit i of an entry's index says whether it uses mask i."""
    combinations = [0]
    for mask in masks:
        combinations += [combination ^ mask for combination in combinations]
    return combinations


def combine(masks: Sequence[int], index: int) -> int:
    """`span(masks)[index]`, without the list."""
    combination = 0
    for position, mask in enumerate(masks):
        if index >> position & 1:
            combination ^= mask
    return combination


def as_words(masks: Sequence[int], words: int) -> NDArray[np.uint64]:
    """Each mask as a row of 64-bit words, lowest first."""
    data = b"".join([mask.to_bytes(8 * words, "little") for mask in masks])
    return np.frombuffer(data, "<u8").reshape(-1, words)


def _mixed(patterns: Sequence[int]) -> tuple[int, ...]:
    """The same span, with denser high patterns: `_waves` then needs only a few layers."""
    if not _LOW_PATTERNS < len(patterns) <= MAX_QUIET_PATTERNS:
        return tuple(patterns)
    rng, mixed = Random(0), list(patterns[:_LOW_PATTERNS])
    for pattern in patterns[_LOW_PATTERNS:]:
        mixed.append(pattern ^ combine(mixed, rng.getrandbits(len(mixed))))
    return tuple(mixed)


class Part:
    """Quiet patterns that are linked by shared cells."""

    def __init__(self, patterns: Sequence[int], support: int) -> None:
        self.patterns = _mixed(patterns)
        self.support = support
        self.provable = len(patterns) <= MAX_QUIET_PATTERNS
        self._listed = span(patterns) if len(patterns) <= _LOW_PATTERNS else []
        self._is_looped = len(patterns) <= _LOOPED_PATTERNS

    def shorten(self, presses: int) -> int:
        """The same effect in the fewest presses or, if the part is not provable, in few."""
        if self._is_looped:
            return min(map(presses.__xor__, self._listed), key=int.bit_count)
        if self._listed:
            return presses ^ self._listed[self.lengths(presses).argmin()]
        if not self.provable:
            return self._improve(presses)
        return presses ^ combine(self.patterns, int(self._agreement(presses).argmax()))

    def lengths(self, presses: int) -> NDArray[np.int16]:
        """How many of this part's cells are pressed after adding each entry of the span."""
        if not self._listed:
            return (len(self.cells) - self._agreement(presses).astype(np.int16)) >> 1
        pressed = as_words([presses & self.support], len(self._table)).T
        by_word = np.bitwise_count(self._table ^ pressed)
        lengths: NDArray[np.int16] = by_word.sum(axis=0, dtype=np.int16)
        return lengths

    @cached_property
    def _table(self) -> NDArray[np.uint64]:
        return as_words(self._listed, -(-self.support.bit_length() // 64)).T.copy()

    @cached_property
    def cells(self) -> NDArray[np.intp]:
        return np.array(cells_of(self.support), np.intp)

    @cached_property
    def columns(self) -> NDArray[np.intp]:
        """For each cell, the patterns that hold it, as the bits of a number."""
        bits = [self.held(mask) << index for index, mask in enumerate(self.patterns)]
        return reduce(or_, bits)

    def held(self, mask: int) -> NDArray[np.intp]:
        """For each cell, 1 if the mask holds it."""
        flags = flags_of(mask).ljust(self.support.bit_length(), b"\0")
        return np.frombuffer(flags, np.uint8)[self.cells].astype(np.intp)

    def _agreement(self, presses: int) -> NDArray[np.signedinteger]:
        """Cells left alone minus cells pressed, for every entry of the span at once.

        Entry i toggles a cell when i & column has odd parity, so this is the Walsh-Hadamard
        transform of the cells' signs, indexed by column. Its early stages, whose short strides
        numpy is slow at, are replaced by adding up each cell's ready-made wave.
        """
        waves, layers = self._waves
        signs = (1 - 2 * self.held(presses)).astype(waves.dtype)
        waves = waves * signs[:, None]
        sums = np.zeros((1 << (len(self.patterns) - _LOW_PATTERNS), waves.shape[1]), waves.dtype)
        for rows, members in layers:
            sums[rows] += waves[members]
        spare, stride = np.empty_like(sums), waves.shape[1]
        while stride < sums.size:
            pairs, into = sums.reshape(-1, 2, stride), spare.reshape(-1, 2, stride)
            np.add(pairs[:, 0], pairs[:, 1], out=into[:, 0])
            np.subtract(pairs[:, 0], pairs[:, 1], out=into[:, 1])
            sums, spare, stride = spare, sums, stride * 2
        return sums.ravel()

    @cached_property
    def _waves(self) -> tuple[NDArray[np.signedinteger], list[NDArray[np.intp]]]:
        """Each cell's sign under the low patterns, and the cells in layers of distinct rows."""
        entries = np.arange(1 << _LOW_PATTERNS)
        parity = np.bitwise_count(self.columns[:, None] & entries) & 1
        waves = 1 - 2 * parity.astype(np.int8 if len(self.cells) < 128 else np.int16)
        layers: list[dict[int, int]] = []
        for member, row in enumerate((self.columns >> _LOW_PATTERNS).tolist()):
            if not layers or row in layers[-1]:
                layers.append({})
            next(layer for layer in layers if row not in layer)[row] = member
        return waves, [np.array([[*layer], [*layer.values()]]) for layer in layers]

    def _improve(self, presses: int) -> int:
        """Information-set decoding: keep clearing a pressed cell from all patterns but one."""
        rng, patterns, best = Random(0), list(self.patterns), presses
        for _ in range(min(len(self.cells), _IMPROVING_STEPS // len(patterns))):
            best = min(best, presses, *map(presses.__xor__, patterns), key=int.bit_count)
            chosen = rng.choice(patterns)
            bit = 1 << rng.choice(cells_of(chosen))
            patterns = [p ^ chosen if p & bit and p != chosen else p for p in patterns]
            if presses & bit:
                presses ^= chosen
        return best


def split(patterns: Iterable[int]) -> tuple[Part, ...]:
    groups: dict[int, list[int]] = {}
    covered = 0
    for pattern in patterns:
        support, members = pattern, []
        if pattern & covered:
            for other in [other for other in groups if other & pattern]:
                support |= other
                members += groups.pop(other)
        groups[support] = [*members, pattern]
        covered |= pattern
    return tuple(Part(members, support) for support, members in groups.items())
