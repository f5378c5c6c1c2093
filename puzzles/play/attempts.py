"""Starting, playing and ending attempts. The server replays every press and keeps the clock."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import cast
from uuid import UUID, uuid4

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext, ngettext

from puzzles.boards import scoring
from puzzles.core import days, locks, player_hooks, rows
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.models import Attempt, Daily, Preview, Puzzle
from puzzles.models.submissions import Submission
from puzzles.play import press_sql
from puzzles.play.referee import referee
from puzzles.players.models import Player
from solver import Board

# Sent with the `count` of presses that were new.
presses_saved = Signal()


def _no_such_attempt() -> Missing:
    return Missing(gettext("There is no such game of yours."))


def own_attempt(player: Player | None, attempt_id: UUID) -> Attempt:
    """With its player, puzzle and daily."""
    attempt = _with_puzzle(player, attempt_id)
    attempt.player = cast(Player, player)
    if attempt.daily_id and (daily := rows.find(Daily, id=attempt.daily_id)):
        # A daily that has attempts keeps its puzzle.
        attempt.daily, daily.puzzle = daily, attempt.puzzle
    return attempt


def catch_up(attempt: Attempt, now: datetime) -> None:
    """End the attempt if its run's time is up. Pages call this, as the worker may be down."""
    if attempt.policy.in_run and not attempt.has_ended:
        referee().catch_up(attempt, now)


def locked_attempt(player: Player | None, attempt_id: UUID) -> Attempt:
    """The player's attempt, locked until the transaction ends.

    The player is locked first, as `locks` requires. The attempt's row is locked too, because
    an ordinary press is saved without the player's lock.
    """
    if player is not None:
        locks.lock_player(player)
    return _with_puzzle(player, attempt_id, lock=True)


def _with_puzzle(player: Player | None, attempt_id: UUID, *, lock: bool = False) -> Attempt:
    attempt = press_sql.read(player, attempt_id, lock=lock) if player else None
    if attempt is None:
        raise _no_such_attempt()
    return attempt


def first_attempt(player: Player | None, daily: Daily) -> Attempt | None:
    if player is None:
        return None
    attempt = rows.find(Attempt, daily=daily.pk, kind=Attempt.Kind.FIRST, player=player.pk)
    if attempt:
        # A daily that has attempts keeps its puzzle, so there is no need to read either again.
        attempt.daily, attempt.puzzle = daily, daily.puzzle
    return attempt


def has_previewed(player: Player | None, daily: Daily) -> bool:
    return player is not None and rows.find(Preview, player=player.pk, key=daily.key) is not None


def has_sent(player: Player | None, puzzle: Puzzle) -> bool:
    """Whether the player submitted this board, which unranks them just as a preview does."""
    return player is not None and player.pk in Submission.objects.senders_of([puzzle])


@transaction.atomic
def start_daily(player: Player, daily: Daily, now: datetime) -> Attempt:
    """The player's first attempt, begun now if there is none."""
    locks.lock_player(player)
    return first_attempt(player, daily) or start_locked(
        player, daily.puzzle, Attempt.Kind.FIRST, now, daily=daily
    )


def start_replay(player: Player | None, daily: Daily, now: datetime) -> Attempt:
    first = first_attempt(player, daily)
    if player is None or first is None or not first.has_ended:
        raise Conflict(
            "first_attempt_open", gettext("You can play a daily again once your first try ends.")
        )
    return start(player, daily.puzzle, Attempt.Kind.REPLAY, now, daily=daily)


@transaction.atomic
def start(
    player: Player, puzzle: Puzzle, kind: Attempt.Kind, now: datetime, daily: Daily | None = None
) -> Attempt:
    locks.lock_player(player)
    return start_locked(player, puzzle, kind, now, daily)


def start_locked(
    player: Player,
    puzzle: Puzzle,
    kind: Attempt.Kind,
    now: datetime,
    daily: Daily | None = None,
    attempt_id: UUID | None = None,
) -> Attempt:
    """`start`, for a caller that has locked the player."""
    if puzzle.status != Puzzle.Status.VERIFIED:
        raise Conflict("not_verified", gettext("This puzzle's par has not been verified yet."))
    rows.update(Player, player.pk, last_played_at=now)
    attempt = Attempt(
        id=attempt_id or uuid4(),
        player=player,
        puzzle=puzzle,
        daily=daily,
        kind=kind,
        started_at=now,
        previewed=daily is not None and has_previewed(player, daily),
    )
    rows.insert(attempt)
    return attempt


def position(attempt: Attempt) -> Board:
    return attempt.puzzle.board.press(*attempt.presses)


def add_presses(
    player: Player | None,
    attempt_id: UUID,
    offset: int,
    cells: Sequence[int],
    now: datetime,
    *,
    is_timed: bool = True,
) -> Attempt:
    """Append the presses that follow the first `offset`. Sending them twice is harmless."""
    attempt = _with_puzzle(player, attempt_id)
    before = attempt.presses
    ending = _replay(attempt, offset, cells, now)
    # A press that does not end the attempt changes no standings, so it needs no lock.
    # If another request saved first, we fall through and replay it under the lock.
    if ending is None and (attempt.presses == before or press_sql.save_if(attempt, before)):
        presses_saved.send(Attempt, count=len(attempt.presses) - len(before))
        return attempt
    with transaction.atomic():
        attempt = locked_attempt(player, attempt_id)
        before = attempt.presses
        ending = _replay(attempt, offset, cells, now)
        if ending:
            end(attempt, ending, now, is_timed=is_timed)
        else:
            rows.save(attempt, "presses", "score")
    presses_saved.send(Attempt, count=len(attempt.presses) - len(before))
    return attempt


def require_tokens(board: Board, cells: Sequence[int]) -> None:
    for cell in cells:
        if not board.geometry.has_token(cell):
            raise Invalid(
                "bad_cell",
                gettext("Cell %(cell)s is not a token of this %(width)s×%(height)s board.")
                % {"cell": cell, "width": board.width, "height": board.height},
            )


def _replay(
    attempt: Attempt, offset: int, cells: Sequence[int], now: datetime
) -> Attempt.State | None:
    """Add the new presses to an attempt, unsaved. Returns the state that they end it in, if any."""
    board = position(attempt)
    require_tokens(board, cells)
    fresh = _unseen(attempt, offset, cells)
    if not fresh:
        return None
    most_moves = referee().admit(attempt, now) if attempt.policy.in_run else None
    presses = list(attempt.presses)
    for cell in fresh[: scoring.MAX_PRESSES - len(presses)]:
        presses.append(cell)
        board = board.press(cell)
        if board.is_solved or (most_moves and scoring.score(presses) == most_moves):
            break
    attempt.presses, attempt.score = presses, scoring.score(presses)
    if board.is_solved:
        return Attempt.State.SOLVED
    is_spent = len(presses) == scoring.MAX_PRESSES or attempt.score == most_moves
    return Attempt.State.GIVEN_UP if is_spent else None


def _unseen(attempt: Attempt, offset: int, cells: Sequence[int]) -> Sequence[int]:
    saved = len(attempt.presses)
    if offset > saved:
        raise Conflict(
            "gap",
            # Translators: For programs that use the API. "offset" is the name of a field.
            ngettext(
                "The offset is %(offset)s, but only %(count)s press is saved.",
                "The offset is %(offset)s, but only %(count)s presses are saved.",
                saved,
            )
            % {"count": saved, "offset": offset},
        )
    known = attempt.presses[offset : offset + len(cells)]
    if known != list(cells[: len(known)]):
        raise Conflict("disagreement", gettext("These presses differ from the ones already saved."))
    fresh = cells[len(known) :]
    if fresh and attempt.has_ended:
        spent_par = attempt.policy.in_run and attempt.over_par == 0
        if known and (attempt.is_solved or saved == scoring.MAX_PRESSES or spent_par):
            # This is a resend of the batch that ended the attempt. Its extra presses are ignored.
            return []
        raise Conflict("ended", gettext("This game has ended, and takes no more presses."))
    return fresh


@transaction.atomic
def give_up(
    player: Player | None, attempt_id: UUID, now: datetime, *, is_timed: bool = True
) -> Attempt:
    attempt = locked_attempt(player, attempt_id)
    if attempt.is_solved:
        raise Conflict("ended", gettext("This board is already solved."))
    if not attempt.has_ended:
        if attempt.policy.in_run:
            referee().admit(attempt, now)
        end(attempt, Attempt.State.GIVEN_UP, now, is_timed=is_timed)
    return attempt


def end(attempt: Attempt, state: Attempt.State, now: datetime, *, is_timed: bool = True) -> None:
    """End a locked attempt, and let each feature count it.

    A run's board that was played offline gets no time. Other attempts always have one, because
    a daily's time breaks ties.
    """
    is_timed = is_timed or not attempt.policy.in_run
    attempt.elapsed_ms = elapsed_ms(attempt, now) if is_timed else None
    attempt.state, attempt.ended_at = state, now
    attempt.on_time = is_in_time(attempt, now)
    rows.save(attempt, "presses", "score", "state", "ended_at", "elapsed_ms", "on_time")
    for feature in player_hooks.registered():
        if feature.attempt_ended:
            feature.attempt_ended(attempt, now)


def is_in_time(attempt: Attempt, now: datetime) -> bool:
    """Whether the attempt would be on time if it ended now."""
    daily = attempt.daily
    return (
        daily is not None
        and attempt.policy.ranks
        and days.date_at(attempt.started_at) == daily.date
        and not days.has_closed(daily.date, now)
    )


def elapsed_ms(attempt: Attempt, now: datetime) -> int:
    return max(0, ((attempt.ended_at or now) - attempt.started_at) // timedelta(milliseconds=1))


def unfinished_from_yesterday(player: Player | None, now: datetime) -> Attempt | None:
    """Yesterday's first attempt, while finishing it would still count."""
    oldest = days.oldest_open_date(now)
    if player is None or oldest == days.date_at(now):
        return None
    attempt = (
        player.attempts.firsts().filter(daily__date=oldest, state=Attempt.State.PLAYING).first()
    )
    return attempt if attempt and is_in_time(attempt, now) else None
