"""What a sender may know of their boards. A day is named only once it has come."""

from datetime import date, datetime
from typing import TypedDict

from puzzles.models import Daily
from puzzles.models.packs import Pack
from puzzles.models.submissions import Submission
from puzzles.packs import opening
from puzzles.players.models import Player


class Described(TypedDict):
    id: int
    title: str
    board: list[str]
    wrap: bool
    shapes: list[list[int]] | None
    par: int
    state: str
    note: str
    accepted_as: str | None
    daily: date | None
    packs: list[str]
    sent_at: datetime
    decided_at: datetime | None


def sent_by(player: Player) -> list[Submission]:
    return list(player.submissions.select_related("puzzle__daily").order_by("-pk"))


def published_daily(submission: Submission) -> Daily | None:
    daily: Daily | None = getattr(submission.puzzle, "daily", None)
    return daily if daily and daily.number else None


def packs_with(submission: Submission) -> list[Pack]:
    if submission.puzzle is None:
        return []
    places = opening.open_boards().filter(puzzle=submission.puzzle).select_related("pack")
    return [place.pack for place in places]


def describe(submission: Submission) -> Described:
    daily = published_daily(submission)
    return Described(
        id=submission.pk,
        title=submission.title,
        board=submission.rows.split("/"),
        wrap=submission.wrap,
        shapes=submission.shapes,
        par=submission.par,
        state=submission.state,
        note=submission.note,
        accepted_as=submission.puzzle.title if submission.puzzle else None,
        daily=daily.date if daily else None,
        packs=[pack.slug for pack in packs_with(submission)],
        sent_at=submission.sent_at,
        decided_at=submission.decided_at,
    )
