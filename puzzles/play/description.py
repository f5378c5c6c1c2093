"""An attempt as the API and the pages' scripts receive it."""

from datetime import datetime
from typing import Any

from puzzles.models import Attempt
from puzzles.play import attempts
from puzzles.standings import day_table


def describe_attempt(attempt: Attempt, now: datetime) -> dict[str, Any]:
    """An AttemptSerializer's data, built directly because every press returns it."""
    puzzle = attempt.puzzle
    return {
        "id": str(attempt.pk),
        "board": puzzle.rows.split("/"),
        "wrap": puzzle.wrap,
        **({"shapes": puzzle.shapes} if puzzle.shapes else {}),
        "par": puzzle.par,
        "presses": attempt.presses,
        "score": attempt.score,
        "state": attempt.state,
        "kind": attempt.kind,
        "assisted": attempt.assisted,
        "ranked": attempt.ranked,
        "rank": day_table.rank_of(attempt),
        "elapsed_ms": attempts.elapsed_ms(attempt, now),
        **({"note": puzzle.note} if puzzle.note and attempt.has_ended else {}),
    }
