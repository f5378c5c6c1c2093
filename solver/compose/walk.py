"""A random walk over solvable boards, towards one that is near a picture.

A *word* holds a board's presses in its low bits, and above them the tokens where that board differs
from the picture. Adding a press's word to it gives another word, so the search is for a word with
few bits: information-set decoding. Each *step* of the walk's basis changes one bit of a chosen set
and leaves the rest of that set alone. The walk tries every step and pair of steps, takes the best,
and changes the set a little.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver.board import Board
from solver.geometry import cells_of
from solver.quiet import as_words

_STEPS_COMPARED = 100
_EXCHANGES_PER_MOVE = 8
_KEPT_PER_MOVE = 3
# How often the chosen bit is a token and not a press. Fewer tokens change than cells are pressed.
_TOKEN_SHARE = 0.6
# What a changed token, a press outside the par and a guess too many or too few add to a score.
_TOKEN, _PRESS, _GUESS = 4, 5, 12
# The walk may take a move that scores this much worse, so that it can leave a dip.
_UPHILL = 16
_NEVER = 1 << 14


@dataclass(frozen=True)
class Aim:
    pars: range
    # A board's guesses are its presses on whichever of these edges has the fewest.
    edges: tuple[int, ...] = ()
    guesses: range = range(0)


class Walk:
    def __init__(self, picture: Board, orbits: Sequence[int], keep: int, rng: Random) -> None:
        """Presses are made an orbit at a time, and the tokens in `keep` never change."""
        self._rng, self._size = rng, picture.geometry.size
        self._words = -(-self._size // 64)
        self._shift = 64 * self._words
        blank = Board(picture.geometry)
        self._word = picture.black << self._shift
        self._steps = [
            orbit | blank.press(*cells_of(orbit)).black << self._shift for orbit in orbits
        ]
        self.is_possible = all(self._fix(1 << (cell + self._shift)) for cell in cells_of(keep))

    @property
    def changed(self) -> int:
        """The tokens that differ from the picture where the walk now stands."""
        return self._word >> self._shift

    def cost(self, aim: Aim, moves: int) -> int:
        """Roughly a descent's microseconds. A seed must give the same fits on any clock."""
        steps = len(self._steps)
        exchange = 4 + steps * (3 + self._words) // 100 + self._size // 50
        words_counted = min(steps, _STEPS_COMPARED) ** 2 * self._words * (2 + len(aim.edges))
        weighing = 70 + 30 * bool(aim.edges) + words_counted // 450
        return steps * exchange + moves * (weighing + _EXCHANGES_PER_MOVE * exchange)

    def descend(self, aim: Aim, moves: int) -> Iterator[int]:
        """Give the changed tokens of the best boards on the way that meet the aim."""
        for _ in range(moves):
            steps = [0, *self._rng.sample(self._steps, min(len(self._steps), _STEPS_COMPARED))]
            changes, misses = self._weigh(steps, aim)
            scores = _TOKEN * changes + misses
            here = int(scores[0, 0])
            if not misses[0, 0]:
                yield self.changed
            changes[misses > 0] = _NEVER
            # A step added to itself goes nowhere.
            np.fill_diagonal(scores, _NEVER)
            np.fill_diagonal(changes, _NEVER)
            for _ in range(_KEPT_PER_MOVE):
                first, second = divmod(int(changes.argmin()), len(steps))
                if changes[first, second] < _NEVER:
                    changes[first, second] = changes[second, first] = _NEVER
                    yield self.changed ^ (steps[first] ^ steps[second]) >> self._shift
            if not self._steps:
                return
            first, second = divmod(int(scores.argmin()), len(steps))
            if scores[first, second] <= here + _UPHILL * self._rng.random():
                self._word ^= steps[first] ^ steps[second]
            for _ in range(_EXCHANGES_PER_MOVE):
                index = self._rng.randrange(len(self._steps))
                self._isolate(index, self._steps[index] & ~self._word or self._steps[index])

    def scatter(self) -> None:
        """Jump to a random word in which the chosen bits are all clear."""
        for index in range(len(self._steps)):
            if self._isolate(index, self._steps[index]) & self._word:
                self._word ^= self._steps[index]

    def _fix(self, bit: int) -> bool:
        """Clear this bit for good, by spending a step on it. False if it cannot be cleared."""
        spent = next((step for step in self._steps if step & bit), 0)
        left = [step for step in self._steps if step != spent]
        self._steps = [step ^ spent if step & bit else step for step in left]
        if self._word & bit:
            self._word ^= spent
        return not self._word & bit

    def _isolate(self, index: int, choices: int) -> int:
        """Choose one of these bits, and make this step the only one that changes it."""
        tokens, presses = divmod(choices, 1 << self._shift)
        if tokens and (not presses or self._rng.random() < _TOKEN_SHARE):
            bit = 1 << (self._rng.choice(cells_of(tokens)) + self._shift)
        else:
            bit = 1 << self._rng.choice(cells_of(presses))
        step = self._steps[index]
        self._steps = [other ^ step if other & bit else other for other in self._steps]
        self._steps[index] = step
        return bit

    def _weigh(self, steps: list[int], aim: Aim) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """For each pair of steps, the tokens changed, and the score for missing the aim."""
        words = self._words
        columns = as_words(steps, 2 * words).T.copy()
        moved = columns ^ as_words([self._word], 2 * words).T
        pairs = moved[:, :, None] ^ columns[:, None, :]
        presses = _count(pairs[:words])
        misses = _PRESS * np.maximum(np.maximum(presses - aim.pars[-1], aim.pars[0] - presses), 0)
        if aim.edges:
            on_edges = _count(pairs[:words] & as_words(aim.edges, words)[:, :, None, None])
            too_many = np.maximum(on_edges.min(axis=0) - aim.guesses[-1], 0)
            too_few = np.maximum(aim.guesses[0] - on_edges, 0).sum(axis=0, dtype=np.int16)
            misses += _GUESS * (too_many + too_few)
        return _count(pairs[words:]), misses


def _count(words: NDArray[np.uint64]) -> NDArray[np.int16]:
    bits: NDArray[np.int16] = np.bitwise_count(words).sum(axis=-3, dtype=np.int16)
    return bits
