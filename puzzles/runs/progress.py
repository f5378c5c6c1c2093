"""A run from its start to its end. Its player must be locked before it is changed."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from puzzles.core import locks, rows
from puzzles.core.errors import Missing, Vanished
from puzzles.core.prepared import prepared
from puzzles.models import Attempt, Puzzle
from puzzles.models.runs import GRACE, Run, RunBoard
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.runs.rules import rules_for

# The browser gets the current board and the next, so play never waits for the network.
SHOWN = 2
# Boards are generated this far ahead, so that a press never has to wait for one.
READY = 5


def own_run(player: Player | None, run_id: UUID, now: datetime) -> Run:
    """The player's run, brought up to date. Generating boards is slow: hold no transaction."""
    run = rows.find(Run, id=run_id, player=player.pk) if player else None
    if run is None:
        raise Missing(gettext("There is no such run of yours."))
    end_if_overdue(run, now)
    _deal(run, now)
    _top_up(run, now)
    return run


def begin(
    player: Player,
    kind: str,
    puzzles: Sequence[Puzzle],
    starts_at: datetime,
    ends_at: datetime | None,
) -> Run:
    """Call it in a transaction, with the player locked. It saves any puzzle that is new."""
    run = Run.objects.create(player=player, kind=kind, starts_at=starts_at, ends_at=ends_at)
    _append(run, puzzles, after=0)
    _show_boards(run, starts_at)
    return run


def enrol(
    player_ids: Sequence[int],
    kind: str,
    puzzle_ids: Sequence[int],
    starts_at: datetime | None,
    ends_at: datetime | None,
) -> list[Run]:
    """Give each player the same run. Attempts are made later, to keep the start quick."""
    runs = Run.objects.bulk_create(
        Run(player_id=player_id, kind=kind, starts_at=starts_at, ends_at=ends_at)
        for player_id in player_ids
    )
    RunBoard.objects.bulk_create(
        RunBoard(run=run, number=number, puzzle_id=puzzle_id)
        for run in runs
        for number, puzzle_id in enumerate(puzzle_ids, 1)
    )
    return runs


def abandon(run: Run, now: datetime) -> None:
    """Stop a run, or delete it if it has shown no board."""
    if run.boards.exclude(attempt=None).exists():
        stop(run, now)
    else:
        run.delete()


def reopen(run: Run, puzzle_ids: Sequence[int], ends_at: datetime | None, now: datetime) -> None:
    """Undo `stop`, with the player locked. The board that was in play keeps its moves."""
    unplayed = run.boards.filter(number__gte=run.current)
    Attempt.objects.filter(run_board__in=unplayed).update(
        state=Attempt.State.PLAYING, ended_at=None, elapsed_ms=None
    )
    unplayed.update(outcome="")
    # Stopping deleted the boards that had not been shown.
    kept = set(run.boards.values_list("number", flat=True))
    RunBoard.objects.bulk_create(
        RunBoard(run=run, number=number, puzzle_id=puzzle_id)
        for number, puzzle_id in enumerate(puzzle_ids, 1)
        if number not in kept
    )
    run.ended_at, run.ends_at = None, ends_at
    run.save(update_fields=["ended_at", "ends_at"])
    _show_boards(run, now)


def place_of(attempt: Attempt) -> tuple[Run, RunBoard]:
    """Like any relation, it is read once for each `Attempt` object. A lock gives a new object."""
    if not Attempt.run_board.is_cached(attempt):
        if not (found := _board_with_run(attempt.pk)):
            raise Missing(gettext("There is no such run of yours."))
        (attempt.run_board,) = found
    return attempt.run_board.run, attempt.run_board


@prepared
def _board_with_run(attempt_id: UUID) -> QuerySet[RunBoard]:
    return RunBoard.objects.select_related("run").filter(attempt=attempt_id).order_by()


def is_overdue(run: Run, now: datetime) -> bool:
    return run.ends_at is not None and now > run.ends_at + GRACE


def end_if_overdue(run: Run, now: datetime) -> None:
    if run.ended_at is None and is_overdue(run, now):
        stop(run, now)


@transaction.atomic
def stop(run: Run, now: datetime) -> None:
    """End a run now. The board in play is marked unfinished, and does not count as a miss."""
    if _lock(run) and run.ended_at is None:
        run.boards.filter(number=run.current).update(outcome=RunBoard.Outcome.UNFINISHED)
        _end(run, now)


def count_board(attempt: Attempt, now: datetime) -> None:
    """Score a board that has just ended, and move on. The caller has locked its player."""
    if not attempt.policy.in_run:
        return
    run, board = place_of(attempt)
    rules = rules_for(run.kind)
    if run.ended_at:
        return
    if attempt.is_solved:
        board.outcome = RunBoard.Outcome.CLEARED
        run.score += rules.worth(attempt)
    else:
        board.outcome = RunBoard.Outcome.MISSED
        run.misses += 1
    run.current += 1
    rows.save(board, "outcome")
    rows.save(run, "score", "misses", "current")
    coming = _coming(run)
    if not (coming or rules.more_boards) or run.misses == rules.misses_allowed:
        _end(run, now)
        return
    if coming and coming[0].attempt_id:
        # The next board was sent ahead, but the player only starts on it now.
        rows.update(Attempt, coming[0].attempt_id, started_at=now)
    _show(run, coming, now)


def _end(run: Run, now: datetime) -> None:
    run.ended_at = min(now, run.ends_at or now)
    run.save(update_fields=["ended_at"])
    run.boards.filter(attempt=None).delete()
    playing = Attempt.objects.filter(run_board__run=run, state=Attempt.State.PLAYING)
    # Locked, since ending an attempt writes its presses back, and a press takes no other lock.
    for attempt in playing.select_for_update(no_key=True, of=["self"]):
        attempts.end(attempt, Attempt.State.GIVEN_UP, max(run.ended_at, attempt.started_at))


@prepared
def _boards_between(run_id: UUID, first: int, last: int) -> QuerySet[RunBoard]:
    boards = RunBoard.objects.select_related("puzzle")
    return boards.filter(run=run_id, number__gte=first, number__lte=last)


def _coming(run: Run) -> list[RunBoard]:
    """The boards that the browser should have, in order."""
    return _boards_between(run.pk, run.current, run.current + SHOWN - 1)


def _show_boards(run: Run, now: datetime) -> None:
    if locks.has_vanished(run.player_id):
        raise Vanished
    _show(run, _coming(run), now)


def _show(run: Run, boards: Sequence[RunBoard], now: datetime) -> None:
    for board in boards:
        if board.attempt_id is None:
            player = Player(pk=run.player_id)
            board.attempt_id = attempts.start_locked(player, board.puzzle, Attempt.Kind.RUN, now).pk
            rows.save(board, "attempt")


def _deal(run: Run, now: datetime) -> None:
    """Make the first attempts of a run that came from `enrol`, once it has started."""
    if run.current > 1 or run.state_at(now) != Run.State.PLAYING:
        return
    first = rows.find(RunBoard, run=run.pk, number=1)
    if first and first.attempt_id is None:
        with transaction.atomic():
            if _lock(run) and run.starts_at and run.state_at(now) == Run.State.PLAYING:
                _show_boards(run, run.starts_at)


def _top_up(run: Run, now: datetime) -> None:
    more_boards = rules_for(run.kind).more_boards
    if more_boards is None or run.ended_at:
        return
    keys = list(run.boards.values_list("puzzle__key", flat=True))
    if (wanted := run.current - 1 + READY - len(keys)) <= 0:
        return
    puzzles = more_boards(keys, wanted, now)
    with transaction.atomic():
        # Another request may have added boards while these were being generated.
        if _lock(run) and run.ended_at is None and run.boards.count() == len(keys):
            _append(run, puzzles, after=len(keys))
            _show_boards(run, now)


def _append(run: Run, puzzles: Sequence[Puzzle], after: int) -> None:
    Puzzle.objects.bulk_create(puzzle for puzzle in puzzles if puzzle.pk is None)
    RunBoard.objects.bulk_create(
        RunBoard(run=run, number=number, puzzle=puzzle)
        for number, puzzle in enumerate(puzzles, after + 1)
    )


def _lock(run: Run) -> bool:
    """Lock the player and reload the run. False if it was deleted, or moved to an account."""
    locks.lock_players([run.player_id])
    stored = rows.find(Run, id=run.pk, player=run.player_id)
    for field in Run._meta.concrete_fields if stored else ():
        setattr(run, field.attname, getattr(stored, field.attname))
    return stored is not None
