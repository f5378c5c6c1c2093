"""How a simulated player goes about a daily."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any
from uuid import UUID

from puzzles.boards import scoring
from puzzles.core import days
from puzzles.models import Attempt, Daily

MOST_SLIPS = 12
WAYS_PER_SLIP_COUNT = 12
GIVES_UP = 0.02
TAKES_A_HINT = 0.03


@dataclass(frozen=True)
class Habits:
    # The chance of playing on any day, and of going wrong at any move.
    keenness: float
    carelessness: float
    ms_per_move: float

    @classmethod
    def draw(cls, rng: Random) -> "Habits":
        return cls(rng.betavariate(1.6, 0.6), rng.betavariate(2, 7), rng.lognormvariate(8.7, 0.5))


class SimulatedDay:
    """Ways to solve one daily, each replayed by the rules once and then shared out."""

    def __init__(self, daily: Daily, now: datetime, rng: Random) -> None:
        self._daily, self._rng = daily, rng
        self._par = daily.puzzle.proven_par
        self._begins = days.begins_at(daily.date)
        ends = min(now, days.begins_at(daily.date + days.ONE_DAY))
        self._length_ms = (ends - self._begins) // timedelta(milliseconds=1)
        self._ways: defaultdict[int, list[tuple[list[int], int]]] = defaultdict(list)

    def attempt(self, player_id: int, habits: Habits) -> dict[str, Any] | None:
        """An ended first attempt's columns, or None if the day is too young to have held it."""
        rng = self._rng
        slips = round(rng.expovariate(1) * habits.carelessness * self._par)
        presses, score = self._way(min(slips, MOST_SLIPS))
        luck = rng.random()
        gave_up, assisted = luck < GIVES_UP, GIVES_UP <= luck < GIVES_UP + TAKES_A_HINT
        if gave_up:
            presses = presses[: len(presses) // 2]
            score = scoring.score(presses)
        elapsed_ms = round((len(presses) + 2) * habits.ms_per_move * rng.uniform(0.6, 1.6))
        if elapsed_ms >= self._length_ms:
            return None
        started = self._begins + timedelta(milliseconds=rng.randrange(self._length_ms - elapsed_ms))
        # A guess, which saves the rebuild that follows from rewriting every row.
        ranked = not (gave_up or assisted)
        return {
            "id": UUID(int=rng.getrandbits(128), version=4),
            "player_id": player_id,
            "puzzle_id": self._daily.puzzle_id,
            "daily_id": self._daily.pk,
            "kind": Attempt.Kind.FIRST.value,
            "presses": presses,
            "score": score,
            "state": (Attempt.State.GIVEN_UP if gave_up else Attempt.State.SOLVED).value,
            "assisted": assisted,
            "started_at": started,
            "ended_at": started + timedelta(milliseconds=elapsed_ms),
            "elapsed_ms": elapsed_ms,
            "on_time": True,
            "ranked": ranked,
            "points": scoring.points(self._par, score) if ranked else 0,
        }

    def _way(self, slips: int) -> tuple[list[int], int]:
        ways = self._ways[slips]
        if len(ways) < WAYS_PER_SLIP_COUNT:
            presses = self._wander(slips)
            ways.append((presses, scoring.score(presses)))
            return ways[-1]
        return self._rng.choice(ways)

    def _wander(self, slips: int) -> list[int]:
        """The solution in some order, with slips that are undone at once or mended later."""
        rng, puzzle = self._rng, self._daily.puzzle
        board = puzzle.board
        tokens = [cell for cell in range(board.geometry.size) if board.geometry.has_token(cell)]
        plan: list[int] = rng.sample(puzzle.solution or [], self._par)
        for wrong in rng.choices(tokens, k=slips):
            made = rng.randrange(len(plan))
            mended = made if rng.random() < 0.7 else rng.randint(made, len(plan))
            plan.insert(mended, wrong)
            plan.insert(made, wrong)
        presses = []
        for cell in plan:
            presses.append(cell)
            board = board.press(cell)
            if board.is_solved:
                break
        return presses
