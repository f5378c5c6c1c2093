"""Finding out whether a board is being played without help: in training, a run or homework.

A board matches however it is turned, and at any position that its player has passed through.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days, rows
from puzzles.models import Attempt, Puzzle, attempt_kinds
from puzzles.models.assignments import Assignment, AssignmentBoard
from puzzles.models.course import Drill, LessonStep
from puzzles.models.puzzle import MAX_SIDE
from puzzles.models.races import Race
from puzzles.models.runs import GRACE, RunBoard
from puzzles.models.training import Encounter
from puzzles.play.referee import referee
from puzzles.players.models import Player
from solver import Board, solve
from solver.symmetry import canonical_key, orientations

# The longest race. A challenge or a training board can be left open for weeks, and must not
# keep its board from everyone else for that long.
RECENT = timedelta(hours=1)
# Homework's new boards are kept from outsiders until it is due, and for at least this long.
HOMEWORK_KEPT_SECRET = timedelta(days=14)
# Boards this short are solved at a glance, and so few that strangers often draw the same one.
OBVIOUS_PAR = 2


class Game(NamedTuple):
    puzzle_id: int
    # None for a board that its run has not shown yet.
    presses: list[int] | None


def is_on_line(board: Board, start: Board, lines: Iterable[Sequence[int]]) -> bool:
    """Whether the board, however turned, is `start` or a position that these presses pass."""
    turned = set(orientations(board))
    for presses in lines:
        positions = accumulate(presses, lambda before, cell: before.press(cell), initial=start)
        if any(position in turned for position in positions):
            return True
    return False


def is_own_training_board(player: Player, board: Board, apart_from: Attempt | None) -> bool:
    encounter = rows.find(Encounter, player=player.pk, is_open=True)
    if encounter is None or (apart_from and apart_from.pk == encounter.attempt_id):
        return False
    return _is_among(board, [Game(encounter.attempt.puzzle_id, encounter.attempt.presses)])


def is_in_own_run(player: Player, board: Board, now: datetime) -> bool:
    return _is_among(board, _run_games(Q(run__player=player), board, now))


def has_any_in_own_run(player: Player, puzzles: Sequence[Puzzle], now: datetime) -> bool:
    """A Rush begins with obvious boards, which would match those of many other races."""
    keys = [puzzle.key for puzzle in puzzles if puzzle.proven_par > OBVIOUS_PAR]
    return _unfinished(now).filter(run__player=player, puzzle__key__in=keys).exists()


def is_in_own_homework(player: Player, board: Board) -> bool:
    """Whether a teacher has set it for the player without help, even if they have not begun it."""
    if player.is_guest:
        return False
    alike = _set_without_help(player).filter(_sized_like(board))
    keys = dict(alike.values_list("puzzle", "puzzle__key"))
    if not keys:
        return False
    tries = player.attempts.filter(puzzle__in=keys).values_list("puzzle", "presses")
    return canonical_key(board) in keys.values() or _is_among(board, map(Game._make, tries))


def is_drill_without_help(attempt: Attempt) -> bool:
    """Whether a teacher has set its lesson without help, and its player has yet to pass it."""
    drill = rows.find(Drill, attempt=attempt.pk) if attempt.policy.may_be_drill else None
    if drill is None:
        return False
    work = Assignment.objects.set_for(attempt.player).filter(allows_help=False)
    if not any(drill.lesson in slugs for slugs in work.values_list("lessons", flat=True)):
        return False
    steps = LessonStep.objects.filter(player=attempt.player_id, lesson=drill.lesson)
    return not steps.filter(step=drill.number).exists()


def has_any_in_own_homework(player: Player, puzzles: Sequence[Puzzle]) -> bool:
    keys = [puzzle.key for puzzle in puzzles]
    return not player.is_guest and _set_without_help(player).filter(puzzle__key__in=keys).exists()


def keys_in_own_games(player: Player, now: datetime) -> set[str]:
    """Of every board that the player has yet to finish without help, apart from dailies."""
    training = Encounter.objects.filter(player=player, is_open=True)
    return {
        *training.values_list("attempt__puzzle__key", flat=True),
        *_unfinished(now).filter(run__player=player).values_list("puzzle__key", flat=True),
        *_set_without_help(player).values_list("puzzle__key", flat=True),
    }


def is_in_anyones_game(viewer: Player | None, board: Board, now: datetime) -> bool:
    """Whether someone is playing it just now. The viewer could be them, in a signed-out tab."""
    is_recent = Q(attempt__started_at__gte=now - RECENT)
    # Anyone can look up a pack's boards, so there is no secret to keep.
    from_pack = Q(run__racer__race__pack_title__gt="")
    games = _run_games((is_recent | Q(run__starts_at__gte=now - RECENT)) & ~from_pack, board, now)
    training = Encounter.objects.filter(
        is_recent, _sized_like(board, "attempt__puzzle"), is_open=True
    )
    games += map(Game._make, training.values_list("attempt__puzzle", "attempt__presses"))
    if not (_is_among(board, games) or _is_secret_homework(board, now)):
        return False
    key = canonical_key(board)
    is_public = key in EXAMPLE_KEYS or (solve(board).length or 0) <= OBVIOUS_PAR
    return not (is_public or (viewer and _knows_solution(viewer, key, now)))


def _set_without_help(player: Player) -> QuerySet[AssignmentBoard]:
    """The best try counts, so giving up must not show the solution. Only par ends the wait."""
    at_par = player.attempts.filter(
        puzzle=OuterRef("puzzle"), state=Attempt.State.SOLVED, score=OuterRef("puzzle__par")
    )
    work = Assignment.objects.set_for(player).filter(allows_help=False)
    return AssignmentBoard.objects.order_by().filter(~Exists(at_par), assignment__in=work)


def _is_secret_homework(board: Board, now: datetime) -> bool:
    """A pupil sees every board before beginning, so this does not wait for an attempt."""
    if max(board.width, board.height) > MAX_SIDE:
        return False
    secret = AssignmentBoard.objects.filter(
        assignment__allows_help=False, assignment__pack_title=""
    )
    is_current = Q(assignment__created_at__gte=now - HOMEWORK_KEPT_SECRET) | Q(
        assignment__due__gte=days.date_at(now)
    )
    if secret.filter(is_current, puzzle__key=canonical_key(board)).exists():
        return True
    recent = Attempt.objects.filter(
        ~attempt_kinds.RANKS,
        _sized_like(board),
        started_at__gte=now - RECENT,
        puzzle__assigned__in=secret,
    )
    return _is_among(board, map(Game._make, recent.values_list("puzzle", "presses")))


def _sized_like(board: Board, path: str = "puzzle") -> Q:
    sides = (board.width, board.height)
    return Q(**{f"{path}__width__in": sides, f"{path}__height__in": sides})


def _unfinished(now: datetime) -> QuerySet[RunBoard]:
    """The boards that are still to be finished, in runs that are under way."""
    return RunBoard.objects.order_by().filter(
        # A race that is called off ends as it starts, so no press can be on its way.
        Q(run__ends_at__gt=F("run__starts_at")),
        outcome="",
        run__ended_at=None,
        run__starts_at__lte=now,
        run__ends_at__gte=now - GRACE,
    )


def _run_games(whose: Q, board: Board, now: datetime) -> list[Game]:
    alike = _unfinished(now).filter(whose, _sized_like(board))
    return list(map(Game._make, alike.values_list("puzzle", "attempt__presses")))


def _is_among(board: Board, games: Iterable[Game]) -> bool:
    lines: defaultdict[int, set[tuple[int, ...]]] = defaultdict(set)
    for puzzle_id, presses in games:
        lines[puzzle_id].add(tuple(presses or ()))
    puzzles = Puzzle.objects.filter(pk__in=list(lines))
    return any(is_on_line(board, puzzle.board, lines[puzzle.pk]) for puzzle in puzzles)


def _knows_solution(player: Player, key: str, now: datetime) -> bool:
    """They chose the board for a race or a class, or have finished it and may review it."""
    taught = player.memberships.filter(is_owner=True)
    if taught.filter(league__assignments__boards__puzzle__key=key).exists():
        return True
    if Race.objects.filter(host=player, hand_picked=True, boards__puzzle__key=key).exists():
        return True
    ended = player.attempts.filter(puzzle__key=key).exclude(state=Attempt.State.PLAYING)
    return any(
        not (attempt.policy.in_run and referee().withholds_review(attempt, now))
        for attempt in ended
    )
