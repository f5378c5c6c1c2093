"""Implements `play.referee.Referee`, through which `play` asks about an attempt's run."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext

from puzzles.core.errors import Conflict
from puzzles.models import Attempt
from puzzles.models.runs import Run
from puzzles.play.referee import RunPage
from puzzles.runs import progress
from puzzles.runs.description import RunJson, describe_run
from puzzles.runs.rules import rules_for


def admit(attempt: Attempt, now: datetime) -> int | None:
    run, board = progress.place_of(attempt)
    if progress.is_overdue(run, now):
        raise Conflict("too_late", gettext("Time is up, so this does not count."))
    # Earlier boards need no check here: their attempts have ended, so they take no presses.
    if board.number > run.current or run.state_at(now) == Run.State.WAITING:
        # Translators: A run is a series of boards: a Rush, a race or a challenge.
        raise Conflict("not_reached", gettext("The run has not reached this board yet."))
    return attempt.puzzle.par if rules_for(run.kind).par_is_limit else None


def catch_up(attempt: Attempt, now: datetime) -> None:
    run, _ = progress.place_of(attempt)
    progress.end_if_overdue(run, now)
    if run.ended_at:
        attempt.refresh_from_db()


def withholds_review(attempt: Attempt, now: datetime) -> bool:
    run, _ = progress.place_of(attempt)
    return rules_for(run.kind).review_waits(run, now)


def describe_run_of(attempt: Attempt, now: datetime) -> RunJson:
    run, board = progress.place_of(attempt)
    progress.end_if_overdue(run, now)
    return describe_run(run, now, first=board.number)


def page_of(attempt: Attempt) -> RunPage:
    run, board = progress.place_of(attempt)
    rules = rules_for(run.kind)
    return RunPage(str(rules.title), reverse(rules.page, args=[run.pk]), board.number)
