from datetime import timedelta

from puzzles.runs.rules import Rules
from puzzles.rush import ladder

LENGTH = timedelta(minutes=3)

RULES = Rules(
    kind="rush",
    title="Rush",
    page="rush_run",
    worth=lambda attempt: 1,
    par_is_limit=True,
    misses_allowed=3,
    more_boards=ladder.boards_after,
)
