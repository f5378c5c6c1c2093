"""The questions that `play` asks of `runs`, through a protocol since it may not import them."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, Protocol, cast

from puzzles import features
from puzzles.models import Attempt


class RunPage(NamedTuple):
    title: str
    url: str
    number: int


class Referee(Protocol):
    def admit(self, attempt: Attempt, now: datetime) -> int | None:
        """Refuse unless the attempt may be played now. Returns its move limit, or None."""

    def catch_up(self, attempt: Attempt, now: datetime) -> None:
        """End the attempt if its run's time is up."""

    def withholds_review(self, attempt: Attempt, now: datetime) -> bool:
        """Whether an attempt that has ended must still wait for its run, or its race."""

    def describe_run_of(self, attempt: Attempt, now: datetime) -> Mapping[str, Any]: ...

    def page_of(self, attempt: Attempt) -> RunPage: ...


@cache
def referee() -> Referee:
    """Call this only if `attempt.policy.in_run`, since each question costs a query."""
    (module,) = features.load("refereeing")
    return cast(Referee, module)
