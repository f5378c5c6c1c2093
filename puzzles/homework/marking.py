"""What one pupil's tries at a board, or steps in a lesson, amount to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from puzzles.core import days
from puzzles.learn.course import Lesson
from puzzles.models import Attempt
from puzzles.packs.stars import stars_for

NEW = "new"
PLAYING, SOLVED, GIVEN_UP = "playing", "solved", "given_up"

# A pupil is stuck on an unsolved board after giving up, this long, or this many times par.
STUCK_AFTER = timedelta(minutes=10)
STUCK_AT_PARS = 3
# And on a lesson after this many tries at a drill that they have not passed.
STUCK_AT_TRIES = 3


class Try(NamedTuple):
    """The columns of an attempt that marking reads."""

    state: str
    score: int
    assisted: bool
    started_at: datetime
    ended_at: datetime | None

    @classmethod
    def of(cls, attempt: Attempt) -> "Try":
        return cls(*(getattr(attempt, field) for field in cls._fields))

    @property
    def merit(self) -> tuple[bool, int, bool, float]:
        """Least for the try that counts: the best solve, or else the latest try."""
        if self.state == SOLVED:
            return False, self.score, self.assisted, self.started_at.timestamp()
        return True, 0, self.state != PLAYING, -self.started_at.timestamp()


@dataclass(frozen=True)
class Mark:
    state: str = NEW
    # A lesson has no moves or stars.
    moves: int | None = None
    stars: int | None = None
    is_stuck: bool = False
    is_late: bool = False
    had_help: bool = False

    @property
    def is_solved(self) -> bool:
        return self.state == SOLVED


_UNTRIED = Mark(stars=0)


def of_board(tries: Sequence[Try], par: int, due: date | None, now: datetime) -> Mark:
    if not tries:
        return _UNTRIED
    best = min(tries, key=lambda one: one.merit)
    if best.state == SOLVED:
        # Improving on a solve that was in time does not make it late.
        first = min(one.ended_at or now for one in tries if one.state == SOLVED)
        stars, is_late = stars_for(best.score - par), _is_late(first, due)
        return Mark(SOLVED, best.score, stars, is_late=is_late, had_help=best.assisted)
    is_stuck = (
        any(one.state == GIVEN_UP for one in tries)
        or best.score >= STUCK_AT_PARS * par
        or now - best.started_at >= STUCK_AFTER
    )
    return Mark(best.state, best.score, 0, is_stuck=is_stuck, had_help=best.assisted)


def of_lesson(
    lesson: Lesson, done_at: Mapping[int, datetime], tries: Counter[int], due: date | None
) -> Mark:
    """`done_at` is by step, and `tries` by drill."""
    if lesson.needed <= done_at.keys():
        return Mark(SOLVED, is_late=_is_late(max(done_at[step] for step in lesson.needed), due))
    if not (done_at or tries):
        return Mark()
    left = lesson.needed - done_at.keys()
    return Mark(PLAYING, is_stuck=any(tries[drill] >= STUCK_AT_TRIES for drill in left))


def _is_late(finished_at: datetime, due: date | None) -> bool:
    return due is not None and days.date_at(finished_at) > due
