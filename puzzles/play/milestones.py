"""Firsts and records. Each follows from stored play up to its attempt, so none is stored."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Exists, F, OuterRef

from puzzles.models import Attempt, Puzzle, attempt_kinds
from puzzles.models.attempt import AttemptQuerySet
from puzzles.standings.streaks import StreakSoFar
from solver.coach import TECHNIQUES

ROUND_STREAKS = (7, 14, 30, 50, 100, 200, 365, 500, 730, 1000)
ROUND_PARS = (10, 25, 50, 100, 250, 500, 1000)
# Beating a best streak shorter than this is not announced.
LEAST_RECORD = 2
# Every beginner has this technique already, so it is never announced.
_FIRST_TECHNIQUE = next(iter(TECHNIQUES))


def reached_by(attempt: Attempt, streak: StreakSoFar) -> list[str]:
    """In whole sentences. `streak` is the player's as this attempt left it."""
    if not attempt.is_solved or attempt.assisted or attempt.struck_at:
        return []
    return [*_of_par(attempt), *_of_streak(streak)]


def _of_streak(streak: StreakSoFar) -> list[str]:
    if streak.earlier_best >= LEAST_RECORD and streak.length == streak.earlier_best + 1:
        return [f"A new best streak: {streak.length} days."]
    if streak.length in ROUND_STREAKS and streak.length > streak.earlier_best:
        return [f"Your first {streak.length}-day streak."]
    return []


def _of_par(attempt: Attempt) -> list[str]:
    if attempt.over_par:
        return []
    pars = _pars_found(attempt.player_id).filter(ended_at__lte=attempt.ended_at)
    if not pars.filter(pk=attempt.pk).exists():
        return []
    earlier, reached = pars.exclude(pk=attempt.pk), []
    if not earlier.exists():
        reached.append("Your first par.")
    elif attempt.on_time:
        number = earlier.filter(on_time=True).count() + 1
        if number == 1:
            reached.append("Your first par on a daily puzzle.")
        elif number in ROUND_PARS:
            reached.append(f"Your {ordinal(number)} par on a daily puzzle.")
    technique = attempt.puzzle.technique
    is_notable = technique in TECHNIQUES and technique != _FIRST_TECHNIQUE
    if is_notable and not earlier.filter(puzzle__technique=technique).exists():
        reached.append(f"A new technique: {TECHNIQUES[technique].label}.")
    return reached


def _pars_found(player_id: int) -> AttemptQuerySet:
    """Pars with no help, on a board whose solution the site had not shown the player."""
    own = Attempt.objects.filter(player=player_id)
    # The lab stores a board anew each time that it is played, however it is turned.
    same_board = Puzzle.objects.filter(key=OuterRef(OuterRef("puzzle__key")))
    reviewed = own.filter(puzzle__in=same_board, ended_at__lte=OuterRef("started_at"))
    return own.filter(
        ~attempt_kinds.IS_TRIAL,
        ~Exists(reviewed.exclude(pk=OuterRef("pk"))),
        state=Attempt.State.SOLVED,
        score=F("puzzle__par"),
        assisted=False,
        previewed=False,
        struck_at=None,
    )
