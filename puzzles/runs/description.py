"""A run as the API and the pages' scripts receive it."""

from datetime import datetime
from typing import Any, TypedDict, cast
from uuid import UUID

from django.db.models import QuerySet

from puzzles.core.prepared import prepared
from puzzles.models import Attempt
from puzzles.models.runs import Run, RunBoard
from puzzles.play.description import describe_attempt
from puzzles.runs.rules import rules_for


class RunJson(TypedDict):
    id: str
    kind: str
    state: str
    score: int
    misses: int
    misses_allowed: int | None
    par_is_limit: bool
    now: datetime
    starts_at: datetime | None
    ends_at: datetime | None
    ended_at: datetime | None
    attempts: list[dict[str, Any]]


def shown_boards(run: Run) -> QuerySet[RunBoard]:
    """The boards played so far. While the run lasts, also the current one and the next."""
    boards = run.boards.exclude(attempt=None).select_related("puzzle", "attempt__puzzle")
    return boards.exclude(outcome="") if run.ended_at else boards


def describe_run(run: Run, now: datetime, first: int = 1) -> RunJson:
    rules, state = rules_for(run.kind), run.state_at(now)
    return RunJson(
        id=str(run.pk),
        kind=run.kind,
        state=state,
        score=run.score,
        misses=run.misses,
        misses_allowed=rules.misses_allowed,
        par_is_limit=rules.par_is_limit,
        now=now,
        starts_at=run.starts_at,
        ends_at=run.ends_at,
        ended_at=run.ended_at,
        attempts=[] if state == Run.State.WAITING else _describe_attempts(run, now, first),
    )


@prepared
def _dealt_from(run_id: UUID, first: int) -> QuerySet[RunBoard]:
    boards = RunBoard.objects.select_related("attempt__puzzle")
    return boards.filter(run=run_id, number__gte=first, attempt__isnull=False)


def _describe_attempts(run: Run, now: datetime, first: int) -> list[dict[str, Any]]:
    """The attempts of `shown_boards`, from the board numbered `first` on."""
    return [
        describe_attempt(cast(Attempt, board.attempt), now)
        | {"number": board.number, "outcome": board.outcome or None}
        for board in _dealt_from(run.pk, first)
        if board.outcome or not run.ended_at
    ]
