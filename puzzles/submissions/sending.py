"""A player's side: sending a board, and taking it back.

Nothing here reads a daily before its day, the library or another player's submissions. So no
answer, and no answer's timing, can show what is to come. Curators are told of those duplicates.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext, ngettext

from puzzles.boards import proving
from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import labels, locks, screening
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.models import Daily, Preview, Puzzle
from puzzles.models.submissions import MAX_TITLE_LENGTH, Submission
from puzzles.packs import opening
from puzzles.play import disclosure
from puzzles.players.models import Player
from solver import Board
from solver.symmetry import canonical_key

MAX_WAITING = 5
MAX_A_DAY = 10


def examine(player: Player | None, board: Board, now: datetime) -> Puzzle:
    """The board as an unsaved, verified puzzle, unless everyone can see that the site has it."""
    disclosure.decline_own_board(player, board, now)
    puzzle = proving.proven_puzzle(board, Puzzle.Origin.SUBMITTED)
    if puzzle.key in EXAMPLE_KEYS:
        raise Conflict(
            "duplicate", gettext("This is one of the site’s examples. Make a board of your own.")
        )
    if daily := Daily.objects.published().filter(key=puzzle.key).first():
        # Translators: daily is a puzzle’s name, such as Puzzle 12.
        detail = gettext("This board, perhaps rotated or mirrored, was %(daily)s.")
        raise Conflict("duplicate", detail % {"daily": daily})
    if place := opening.open_boards().filter(puzzle__key=puzzle.key).first():
        detail = gettext("This board, perhaps rotated or mirrored, is in the pack “%(pack)s”.")
        raise Conflict("duplicate", detail % {"pack": place.pack})
    return puzzle


def require_room(player: Player, key: str, now: datetime) -> None:
    """Refuse a board that this player has sent before, or one more than they may send."""
    own = player.submissions
    if earlier := own.filter(key=key).exclude(state=Submission.State.WITHDRAWN).first():
        detail = gettext("You have already sent this board, as “%(title)s”.")
        raise Conflict("duplicate", detail % {"title": earlier.title})
    if own.waiting().count() >= MAX_WAITING:
        detail = ngettext(
            "You have %(count)s board waiting, which is the most. "
            "Withdraw one, or wait for a curator’s answer.",
            "You have %(count)s boards waiting, which is the most. "
            "Withdraw one, or wait for a curator’s answer.",
            MAX_WAITING,
        )
        raise Conflict("too_many_submissions", detail % {"count": MAX_WAITING})
    if own.filter(sent_at__gt=now - timedelta(days=1)).count() >= MAX_A_DAY:
        detail = ngettext(
            "You have sent %(count)s board in 24 hours, which is the most. Try again later.",
            "You have sent %(count)s boards in 24 hours, which is the most. Try again later.",
            MAX_A_DAY,
        )
        raise Conflict("too_many_submissions", detail % {"count": MAX_A_DAY})


def send(player: Player, board: Board, title: str, now: datetime) -> Submission:
    """Sending the same board and title twice is harmless."""
    title = clean_title(title)
    screening.require_allowed(title, "bad_title")
    repeated = player.submissions.waiting().filter(key=canonical_key(board), title=title)
    puzzle = examine(player, board, now)
    with transaction.atomic():
        locks.lock_player(player)
        if submission := repeated.first():
            return submission
        require_room(player, puzzle.key, now)
        # Whatever the curators say, this player knows the board before its day.
        Preview.objects.get_or_create(player=player, key=puzzle.key)
        copied = {name: getattr(puzzle, name) for name in Submission.COPIED_FIELDS}
        return Submission.objects.create(player=player, title=title, sent_at=now, **copied)


def withdraw(player: Player, submission_id: int, now: datetime) -> None:
    own = player.submissions.filter(pk=submission_id)
    own.waiting().update(state=Submission.State.WITHDRAWN, decided_at=now)
    if (submission := own.first()) is None:
        raise Missing(gettext("There is no such board of yours."))
    if submission.state != Submission.State.WITHDRAWN:
        raise Conflict(
            "decided", gettext("A curator has already answered, so it cannot be withdrawn.")
        )


def clean_title(text: str) -> str:
    try:
        return labels.clean_label(text, MAX_TITLE_LENGTH)
    except Invalid:
        detail = ngettext(
            "A title is one line of 1 to %(count)s visible character.",
            "A title is one line of 1 to %(count)s visible characters.",
            MAX_TITLE_LENGTH,
        )
        raise Invalid("bad_title", detail % {"count": MAX_TITLE_LENGTH}) from None
