"""A curator's side: accepting a board into the library, or declining it."""

from datetime import datetime

from puzzles.boards import proving
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.daily import schedule
from puzzles.models import Puzzle
from puzzles.models.submissions import Submission
from puzzles.submissions.sending import clean_title


def waiting(submission_id: int) -> Submission:
    submission = Submission.objects.filter(pk=submission_id).first()
    if submission is None:
        raise Missing("That board is no longer there.")
    if submission.state != Submission.State.WAITING:
        raise Conflict(
            "decided", f"Nothing was done: “{submission.title}” was already {submission.state}."
        )
    return submission


def twins(submissions: list[Submission]) -> dict[str, Puzzle]:
    """By key, the site's earliest puzzle with each board, however rotated or reflected."""
    same = Puzzle.objects.library().filter(key__in=[one.key for one in submissions])
    return {puzzle.key: puzzle for puzzle in same.order_by("-pk")}


def prove(submission: Submission) -> Puzzle:
    """The puzzle that it would become. This is slow, so it comes before any transaction."""
    return proving.proven_puzzle(submission.as_sent.board, Puzzle.Origin.SUBMITTED)


def accept(submission: Submission, puzzle: Puzzle, title: str, note: str, now: datetime) -> None:
    """Add the puzzle from `prove` to the library, approved, under a title that may be mended."""
    puzzle.title = clean_title(title)
    with schedule.calendar_lock():
        _decide(submission, Submission.State.ACCEPTED, note, now)
        if twin := twins([submission]).get(submission.key):
            raise Conflict("duplicate", f"The site already has this board, as “{twin}”.")
        puzzle.save()
        Submission.objects.filter(pk=submission.pk).update(puzzle=puzzle)


def decline(submission: Submission, note: str, now: datetime) -> None:
    if not note.strip():
        raise Invalid("no_note", "Write a note to say why. The player will read it.")
    _decide(submission, Submission.State.DECLINED, note, now)


def _decide(submission: Submission, state: Submission.State, note: str, now: datetime) -> None:
    undecided = Submission.objects.waiting().filter(pk=submission.pk)
    if not undecided.update(state=state, note=note.strip(), decided_at=now):
        # Another curator, or the sender, came first. This says what they did.
        waiting(submission.pk)
