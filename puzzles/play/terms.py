"""What an attempt allows and what rides on it, so that its page can warn of any loss."""

from datetime import datetime
from typing import TypedDict

from puzzles.core import days
from puzzles.models import Attempt, Daily
from puzzles.models.attempt_kinds import POLICIES, Gate, Policy, Stake
from puzzles.play import attempts, unaided


class Terms(TypedDict):
    stake: Stake | None
    help: bool
    # A solve counts for a streak.
    streak: bool
    # After this moment a solve earns no rank and no streak.
    until: datetime | None


def of_policy(policy: Policy) -> Terms:
    """For an attempt that belongs to no daily."""
    return Terms(stake=policy.stake, help=policy.hints is not Gate.NEVER, streak=False, until=None)


def of_attempt(attempt: Attempt, now: datetime) -> Terms:
    if attempt.daily is None:
        terms, board = of_policy(attempt.policy), attempt.puzzle.board
        if attempt.policy.in_homework and unaided.is_in_own_homework(attempt.player, board):
            terms["help"] = False
        if unaided.is_drill_without_help(attempt):
            terms["help"] = False
        return terms
    in_time = attempts.is_in_time(attempt, now)
    return _at_daily(attempt.policy, attempt.daily, in_time=in_time, previewed=attempt.previewed)


def before_start(daily: Daily, now: datetime, *, previewed: bool) -> Terms:
    """For the first attempt that Play would begin."""
    in_time = daily.date == days.date_at(now)
    return _at_daily(POLICIES[Attempt.Kind.FIRST], daily, in_time=in_time, previewed=previewed)


def _at_daily(policy: Policy, daily: Daily, *, in_time: bool, previewed: bool) -> Terms:
    counts = in_time and not daily.voided_at
    return Terms(
        stake=policy.stake if counts and not previewed else None,
        help=policy.hints is not Gate.NEVER,
        streak=counts,
        until=days.closes_at(daily.date),
    )
