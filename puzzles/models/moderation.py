"""Which attempts the moderators' lists hold, and an index for each, so that none reads them all."""

from django.db.models import F, Index, Q

from puzzles.models.attempt_kinds import RANKS

# Less than it takes to look at a board, and then to tap three times a second with no pause.
LOOKING_MS = 1500
MOVE_MS = 330
IMPLAUSIBLY_FAST = Q(
    ranked=True,
    # elapsed < LOOKING_MS + score × MOVE_MS, turned round so that no small integer overflows.
    score__gt=(F("elapsed_ms") - LOOKING_MS) / MOVE_MS,
)
AWAITING_REVIEW = IMPLAUSIBLY_FAST & Q(approved=False)
APPROVED = Q(approved=True)
STRUCK = Q(struck_at__isnull=False)
SOLVED_FIRST = RANKS & Q(state="solved")
UNRANKED_SOLVE = SOLVED_FIRST & Q(ranked=False)

INDEXES = [
    Index(name="first_attempts_by_start", fields=["started_at", "id"], condition=RANKS),
    Index(name="solves_by_end", fields=["-ended_at", "id"], condition=SOLVED_FIRST),
    Index(name="solves_by_day", fields=["daily", "-ended_at", "id"], condition=SOLVED_FIRST),
    # It repeats its condition's columns, so that SQLite can count without opening a row.
    Index(
        name="unranked_solves",
        fields=["kind", "state", "player", "daily", "ranked"],
        condition=UNRANKED_SOLVE,
    ),
    Index(name="solves_awaiting_review", fields=["id"], condition=AWAITING_REVIEW),
    Index(name="approved_solves", fields=["id"], condition=APPROVED),
    Index(name="struck_solves", fields=["id"], condition=STRUCK),
]
