"""What a teacher may see of one pupil's play."""

from copy import copy
from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from puzzles.core import class_names
from puzzles.core.errors import Missing, Withheld
from puzzles.homework import assignments
from puzzles.homework.marking import Try
from puzzles.homework.progress import Item
from puzzles.leagues import memberships
from puzzles.models import Attempt
from puzzles.models.league import Membership
from puzzles.play import disclosure


def pupil_of(teacher: Membership, player_id: int) -> Membership:
    """With the name that the class knows."""
    league = assignments.require_teacher(teacher).league
    member = memberships.members_of(league).filter(is_owner=False, player__pk=player_id).first()
    if member is None:
        raise Missing(gettext("That pupil is not in this class."))
    class_names.reveal(league, [member.player])
    return member


def visible_tries(member: Membership) -> QuerySet[Attempt]:
    """Newest first. An account that is its player's own shows only this class's homework."""
    tries = member.player.attempts.select_related("puzzle", "daily").order_by("-started_at", "pk")
    if member.player.is_pupil:
        # A run deals a board ahead, which its player has not seen yet.
        return tries.exclude(kind=Attempt.Kind.RUN, score=0)
    work = assignments.open_to(member)
    lessons = {slug for slugs in work.values_list("lessons", flat=True) for slug in slugs}
    at_a_board = Q(kind=Attempt.Kind.HOMEWORK, puzzle__assigned__assignment__in=work)
    return tries.filter(at_a_board | Q(drill__lesson__in=lessons))


def try_that_counts(member: Membership, item: Item) -> Attempt | None:
    """In a lesson, the latest try at any of its drills."""
    tries = visible_tries(member)
    if item.lesson:
        return tries.filter(drill__lesson=item.lesson.slug).first()
    at_the_board = tries.filter(puzzle=item.puzzle, kind=Attempt.Kind.HOMEWORK)
    return min(at_the_board, key=lambda attempt: Try.of(attempt).merit, default=None)


def tries_like(member: Membership, attempt: Attempt) -> QuerySet[Attempt]:
    """At the same board, or in the same lesson."""
    if hasattr(attempt, "drill"):
        return visible_tries(member).filter(drill__lesson=attempt.drill.lesson)
    return visible_tries(member).filter(puzzle=attempt.puzzle)


def watched(teacher: Membership, attempt_id: UUID, now: datetime) -> tuple[Membership, Attempt]:
    """A pupil's try, unless it would spoil a board that the teacher has yet to play."""
    league = assignments.require_teacher(teacher).league
    members = memberships.members_of(league).filter(is_owner=False, player__attempts=attempt_id)
    member = members.first()
    if member is None or (attempt := visible_tries(member).filter(pk=attempt_id).first()) is None:
        raise Missing(gettext("Nobody in this class has such a try."))
    class_names.reveal(league, [member.player])
    if attempt.daily and not disclosure.may_see_answers(teacher.player, attempt.daily, now):
        detail = gettext("You can see these presses once you have played that puzzle yourself.")
        raise Withheld("withheld", detail)
    # A pupil who has finished today's puzzle can also play its board as practice.
    disclosure.decline_own_board(teacher.player, attempt.puzzle.board, now)
    disclosure.require(attempt.policy.review, teacher.player, as_it_stands(attempt, now), now)
    return member, attempt


def as_it_stands(attempt: Attempt, now: datetime) -> Attempt:
    """An unsaved copy that has ended, so that a try in play can be reviewed, and not played."""
    stopped = copy(attempt)
    if not stopped.has_ended:
        stopped.state, stopped.ended_at = Attempt.State.GIVEN_UP, now
    return stopped
