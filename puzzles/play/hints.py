from datetime import datetime
from uuid import UUID

from django.db import transaction

from puzzles.core.errors import Conflict
from puzzles.models import Attempt
from puzzles.play import attempts, disclosure
from puzzles.players.models import Player
from solver import solve


@transaction.atomic
def give_hint(player: Player | None, attempt_id: UUID, now: datetime) -> int:
    """A press that leaves the board one move nearer to solved. The attempt becomes assisted."""
    attempt = attempts.locked_attempt(player, attempt_id)
    if attempt.has_ended:
        raise Conflict("ended", "This attempt has ended.")
    disclosure.require(attempt.policy.hints, player, attempt, now)
    attempt.assisted = True
    attempt.save(update_fields=["assisted"])
    # A shortest solution less one press is a shortest solution of what that press leaves.
    return min(solve(attempts.position(attempt)).cells or ())


def would_cost_rank(attempt: Attempt, now: datetime) -> bool:
    return (
        attempts.is_in_time(attempt, now)
        and not (attempt.assisted or attempt.previewed)
        and not (attempt.daily and attempt.daily.voided_at)
    )
