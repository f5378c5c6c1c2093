"""Spending a fixed amount of work on walks, and keeping the boards that meet the request."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from solver.board import Board
from solver.coach.sweeps import sweeps_of
from solver.compose.walk import Aim, Walk
from solver.difficulty import grade
from solver.generator.target import FEWEST_GUESSES, Target, grading_cost
from solver.gf2 import eliminate
from solver.symmetry import orbits

_MOVES = 30
_DESCENTS_PER_TOKEN = 2
_TRIED_PER_DESCENT = 8
_LOWER_PAR_SHARE = 0.6


@dataclass
class Search:
    picture: Board
    pars: range
    target: Target
    keep: int
    rng: Random
    accept: Callable[[Board], bool]
    work: int
    """What is left to spend, in rough microseconds."""
    found: list[Board] = field(default_factory=list)
    _pars_by_change: dict[int, int] = field(default_factory=dict)

    def run(self, wanted: int, kinds: list[str | None]) -> None:
        """Walk with each kind of symmetry in turn, for up to `wanted` near fits from each."""
        geometry = self.picture.geometry
        self._try(0)
        walks = [Walk(self.picture, orbits(geometry, kind), self.keep, self.rng) for kind in kinds]
        turns: list[tuple[Walk, list[int]]] = [(walk, []) for walk in walks if walk.is_possible]
        moves = min(_MOVES, geometry.size)
        for walk, nearest in islice(cycle(turns), _DESCENTS_PER_TOKEN * geometry.size * len(turns)):
            aim = self._aim()
            self.work -= walk.cost(aim, moves)
            # Where no board meets the aim, the walk's end is the nearest miss.
            self._sift(set(walk.descend(aim, moves)) or {walk.changed}, nearest, wanted)
            if self.work <= 0:
                break
            walk.scatter()

    def nearest_miss(self) -> Board | None:
        """Of the solvable boards that were tried: the nearest in par, then in tokens."""

        def miss(changed: int) -> tuple[int, int]:
            par = self._pars_by_change[changed]
            return max(self.pars[0] - par, 0, par - self.pars[-1]), changed.bit_count()

        solvable = [changed for changed, par in self._pars_by_change.items() if par]
        return next(filter(self.accept, map(self._board, sorted(solvable, key=miss))), None)

    def _board(self, changed: int) -> Board:
        return Board(self.picture.geometry, self.picture.black ^ changed)

    def _sift(self, candidates: set[int], nearest: list[int], wanted: int) -> None:
        """`nearest` holds the sizes of this walk's best fits, so that worse ones go ungraded."""
        fresh = sorted(sorted(candidates.difference(self._pars_by_change)), key=int.bit_count)
        for changed in fresh[:_TRIED_PER_DESCENT]:
            if len(nearest) == wanted and changed.bit_count() >= nearest[-1]:
                return
            if self._try(changed):
                nearest[:] = sorted([*nearest, changed.bit_count()])[:wanted]
            if self.work <= 0:
                return

    def _try(self, changed: int) -> bool:
        board = self._board(changed)
        elimination = eliminate(board.geometry)
        self.work -= 10 + elimination.states // 100
        par = self._pars_by_change[changed] = (elimination.shortest(board.black) or 0).bit_count()
        if par not in self.pars or not self.accept(board):
            return False
        if not self.target.is_open:
            graded = grade(board, par)
            self.work -= grading_cost(board.geometry, par, graded)
            if not self.target.is_met_by(graded):
                return False
        self.found.append(board)
        return True

    def _aim(self) -> Aim:
        """The coach is too slow to steer by, so a walk steers by par and the presses on edges."""
        pars, geometry = self.pars, self.picture.geometry
        if self.target.is_open:
            return Aim(pars)
        if self.rng.random() < _LOWER_PAR_SHARE:
            # A lower par takes less effort, which the label may need.
            usual = self.target.usual_pars(pars)[0]
            pars = range(pars[0], round(usual * (pars[-1] / usual) ** self.rng.random()) + 1)
        technique = self.rng.choice(list(self.target.efforts))
        fewest = FEWEST_GUESSES[technique]
        most = geometry.size if technique == "deep" else fewest
        edges = tuple(sorted({sweep.edge for sweep in sweeps_of(geometry)}))
        return Aim(pars, edges, range(fewest, most + 1))
