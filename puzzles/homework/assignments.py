"""Setting, changing and starting homework, and who may open it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.core import class_names, locks
from puzzles.core.errors import Conflict, Invalid, Missing, Withheld
from puzzles.core.labels import clean_label
from puzzles.homework.contents import Contents
from puzzles.leagues import memberships
from puzzles.models import Attempt, Puzzle
from puzzles.models.assignments import MAX_TITLE_LENGTH, Assignment, AssignmentBoard
from puzzles.models.league import League, Membership
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.players.names import name_key

MAX_ASSIGNMENTS = 500


@dataclass(frozen=True)
class Details:
    """What can still be changed once the work is set."""

    title: str
    due: date | None = None
    allows_help: bool = True
    # Player ids. None is the whole class.
    pupils: Collection[int] | None = None


def require_class(membership: Membership) -> Membership:
    if not membership.league.is_class:
        raise Conflict("not_a_class", gettext("Only a class has homework."))
    return membership


def require_teacher(membership: Membership) -> Membership:
    if not membership.is_owner:
        raise Withheld("not_owner", gettext("Only a teacher of this class can do that."))
    return require_class(membership)


def open_to(membership: Membership) -> QuerySet[Assignment]:
    """Newest first. A teacher has them all."""
    every = membership.league.assignments.order_by("-created_at", "pk")
    return every if membership.is_owner else every.set_for(membership.player)


def one_open_to(membership: Membership, assignment_id: UUID) -> Assignment:
    if assignment := open_to(membership).filter(pk=assignment_id).first():
        return assignment
    raise _no_such_homework()


def find(player: Player | None, assignment_id: UUID) -> tuple[Membership, Assignment]:
    """For a caller who does not name the class."""
    stays = Membership.objects.current().filter(player=player, league__assignments=assignment_id)
    if (membership := stays.select_related("league", "player").first()) is None:
        raise _no_such_homework()
    return membership, one_open_to(membership, assignment_id)


def register(league: League) -> list[Membership]:
    """Everyone but the teachers, by name, each with the name that the class knows."""
    members = list(memberships.members_of(league).filter(is_owner=False))
    class_names.reveal(league, [member.player for member in members])
    return sorted(members, key=lambda member: name_key(str(member.player)))


@transaction.atomic
def create(
    teacher: Player | None,
    league_id: UUID,
    details: Details,
    contents: Contents,
    now: datetime,
    assignment_id: UUID | None = None,
) -> Assignment:
    """Sending the same `assignment_id` again sets nothing twice."""
    league = require_teacher(memberships.locked_membership(teacher, league_id)).league
    if assignment_id and (earlier := Assignment.objects.filter(pk=assignment_id).first()):
        if earlier.league_id == league.pk and _is_the_same(earlier, details, contents):
            return earlier
        # The form was brought back and filled in for other work.
        assignment_id = None
    if league.assignments.count() >= MAX_ASSIGNMENTS:
        detail = ngettext(
            "A class keeps %(count)d piece of homework. Delete an old one first.",
            "A class keeps %(count)d pieces of homework. Delete an old one first.",
            MAX_ASSIGNMENTS,
        )
        raise Conflict("too_many_assignments", detail % {"count": MAX_ASSIGNMENTS})
    assignment = Assignment(
        id=assignment_id or uuid4(),
        league=league,
        lessons=list(contents.lessons),
        pack_title=contents.pack_title,
        created_at=now,
    )
    _save(assignment, details)
    AssignmentBoard.objects.bulk_create(
        AssignmentBoard(assignment=assignment, number=number, puzzle=puzzle)
        for number, puzzle in enumerate(Puzzle.objects.bulk_create(contents.puzzles), 1)
    )
    return assignment


@transaction.atomic
def change(teacher: Player | None, league_id: UUID, assignment_id: UUID, details: Details) -> None:
    teaching = require_teacher(memberships.locked_membership(teacher, league_id))
    _save(one_open_to(teaching, assignment_id), details)


@transaction.atomic
def delete(teacher: Player | None, league_id: UUID, assignment_id: UUID) -> None:
    """Pupils keep their tries, and a board in play can still be finished."""
    teaching = require_teacher(memberships.locked_membership(teacher, league_id))
    one_open_to(teaching, assignment_id).delete()


@transaction.atomic
def start(player: Player, assignment: Assignment, number: int, now: datetime) -> Attempt:
    """The player's unfinished attempt at this board, or else a new one."""
    board = assignment.boards.filter(number=number).select_related("puzzle").first()
    if board is None:
        raise Missing(gettext("This homework has no board %(number)d.") % {"number": number})
    locks.lock_player(player)
    unfinished = player.attempts.filter(
        puzzle=board.puzzle, kind=Attempt.Kind.HOMEWORK, state=Attempt.State.PLAYING
    )
    return unfinished.first() or attempts.start_locked(
        player, board.puzzle, Attempt.Kind.HOMEWORK, now
    )


def _is_the_same(earlier: Assignment, details: Details, contents: Contents) -> bool:
    """New boards differ each time that they are made, so only their number is compared."""
    pupils = None if earlier.is_for_everyone else {one.player_id for one in earlier.chosen.all()}
    return (
        (earlier.title, earlier.due) == (_clean_title(details.title), details.due)
        and earlier.allows_help == details.allows_help
        and pupils == (None if details.pupils is None else set(details.pupils))
        and earlier.lessons == list(contents.lessons)
        and earlier.boards.count() == len(contents.puzzles)
    )


def _save(assignment: Assignment, details: Details) -> None:
    chosen = [] if details.pupils is None else _chosen(assignment.league, details.pupils)
    assignment.title, assignment.due = _clean_title(details.title), details.due
    assignment.allows_help = details.allows_help
    assignment.is_for_everyone = details.pupils is None
    assignment.save()
    assignment.chosen.set(chosen)


def _clean_title(title: str) -> str:
    try:
        return clean_label(title, MAX_TITLE_LENGTH)
    except Invalid as error:
        raise Invalid("bad_title", error.detail) from None


def _chosen(league: League, player_ids: Collection[int]) -> list[Membership]:
    if not player_ids:
        raise Invalid("bad_pupils", gettext("Choose at least one pupil."))
    chosen = [member for member in register(league) if member.player_id in player_ids]
    if len(chosen) < len(set(player_ids)):
        raise Invalid("bad_pupils", gettext("One of those pupils is not in this class."))
    return chosen


def _no_such_homework() -> Missing:
    return Missing(gettext("There is no such homework of yours. It may have been deleted."))
