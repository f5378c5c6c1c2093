"""What may be shown of a board, and to whom, while it is being played without help."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext

from puzzles.core import days
from puzzles.core.errors import Withheld
from puzzles.daily import schedule
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.attempt_kinds import Gate
from puzzles.play import attempts, unaided
from puzzles.play.referee import referee
from puzzles.players.models import Player
from puzzles.standings.day_table import Row
from solver import Board


def require(gate: Gate, viewer: Player | None, attempt: Attempt, now: datetime) -> None:
    """Refuse unless this gate of the attempt's policy is open to the viewer."""
    if gate is Gate.NEVER:
        raise Withheld("not_offered", gettext("That is not offered in this kind of game."))
    if gate is Gate.ATTEMPT_ENDED:
        attempts.catch_up(attempt, now)
        if not attempt.has_ended:
            raise Withheld("withheld", gettext("The review is shown once this game ends."))
        if attempt.policy.in_run and referee().withholds_review(attempt, now):
            raise Withheld(
                "withheld", gettext("The review is shown once the race or challenge ends.")
            )
    if gate is Gate.DAILY_SETTLED and not _has_settled_its_daily(viewer, attempt):
        require_answers(viewer, attempt.daily, now)
    if gate is Gate.NOT_AN_OPEN_DAILY:
        _decline_open_daily(viewer, attempt.puzzle.board, now)
    if refusal := refusal_for_twin(viewer, attempt, now):
        raise refusal


def require_hints(viewer: Player | None, attempt: Attempt, now: datetime) -> None:
    require(attempt.policy.hints, viewer, attempt, now)
    if unaided.is_drill_without_help(attempt):
        raise Withheld("board_in_play", gettext("Your teacher has turned help off for this drill."))


def refusal_for_twin(viewer: Player | None, attempt: Attempt, now: datetime) -> Withheld | None:
    """Help with this attempt must wait if the viewer has its board in play in another game.

    A pack's board or an old daily can also be in a race, for example.
    """
    # No other game deals an open daily, so the busiest pages are spared these queries.
    if attempt.daily and not days.has_closed(attempt.daily.date, now):
        return None
    boards = {attempt.puzzle.board}
    if not attempt.has_ended:
        boards.add(attempts.position(attempt))
    refusals = (_refusal_for_own_game(viewer, board, now, attempt) for board in boards)
    return next(filter(None, refusals), None)


def may_see_answers(player: Player | None, daily: Daily, now: datetime) -> bool:
    """Answers are the solution, distances, reviews and other players' presses."""
    if days.has_closed(daily.date, now):
        return True
    first = attempts.first_attempt(player, daily)
    return first is not None and first.has_ended


def _has_settled_its_daily(viewer: Player | None, attempt: Attempt) -> bool:
    """Whether it is the viewer's own first attempt, and has ended. That saves a query."""
    is_own = viewer is not None and attempt.player_id == viewer.pk
    return is_own and attempt.policy.ranks and attempt.has_ended


def may_watch_table(player: Player | None, own: Row | None, daily: Daily, now: datetime) -> bool:
    """Like `may_see_answers`. A player with a row has finished, which saves a query."""
    return own is not None or may_see_answers(player, daily, now)


def require_answers(player: Player | None, daily: Daily | None, now: datetime) -> None:
    if daily is not None and not may_see_answers(player, daily, now):
        raise Withheld(
            "withheld",
            # Translators: %(daily)s is a name such as "Puzzle 12".
            gettext("This is shown once your first try at %(daily)s ends, or its day closes.")
            % {"daily": daily},
        )


def decline_own_board(player: Player | None, board: Board, now: datetime) -> None:
    """Refuse a board that this player has yet to finish without help, however it is turned."""
    if refusal := _refusal_for_own_game(player, board, now):
        raise refusal
    _decline_open_daily(player, board, now)


def decline_board_in_play(player: Player | None, board: Board, now: datetime) -> None:
    """Call this before solving or coaching any board that a visitor brings."""
    decline_own_board(player, board, now)
    if unaided.is_in_anyones_game(player, board, now):
        raise Withheld(
            "board_in_play",
            gettext("Someone is playing that board without help right now. Try again later."),
        )


def decline_own_boards(player: Player, puzzles: Sequence[Puzzle], now: datetime) -> None:
    """For a page of many solutions. It takes two queries, as a whole room opens it at once."""
    if unaided.has_any_in_own_run(player, puzzles, now):
        raise _in_own_run()
    if unaided.has_any_in_own_homework(player, puzzles):
        raise _in_own_homework()


def _in_own_homework() -> Withheld:
    return Withheld(
        "board_in_play",
        gettext(
            "Your teacher has turned help off for this board. "
            "Its solution waits until you solve it at par in your homework."
        ),
    )


def _in_own_run() -> Withheld:
    return Withheld(
        "board_in_play",
        gettext("That board is in your race, challenge or Rush. Finish it there first."),
    )


def _refusal_for_own_game(
    player: Player | None, board: Board, now: datetime, asked_by: Attempt | None = None
) -> Withheld | None:
    """A training attempt may ask about its own board, because that is scored as help."""
    if player and unaided.is_own_training_board(player, board, apart_from=asked_by):
        return Withheld(
            "rated_board", gettext("That is your training board, still in play. Finish it first.")
        )
    if player and unaided.is_in_own_run(player, board, now):
        return _in_own_run()
    if player and unaided.is_in_own_homework(player, board):
        return _in_own_homework()
    return None


def _decline_open_daily(player: Player | None, board: Board, now: datetime) -> None:
    open_dailies = [schedule.todays_daily(now)]
    if (oldest := days.oldest_open_date(now)) != open_dailies[0].date:
        open_dailies += Daily.objects.published().filter(date=oldest).select_related("puzzle")
    for daily in open_dailies:
        if {daily.puzzle.width, daily.puzzle.height} != {board.width, board.height}:
            continue
        first = attempts.first_attempt(player, daily)
        if first is not None and first.has_ended:
            continue
        if unaided.is_on_line(board, daily.puzzle.board, [first.presses if first else ()]):
            raise Withheld(
                "open_daily",
                # Translators: %(daily)s is a name such as "Puzzle 12".
                gettext("That board is from %(daily)s, which is still open. Finish it first.")
                % {"daily": daily},
            )
