from datetime import timedelta

from django.utils.translation import gettext_lazy

from puzzles.runs.rules import Rules
from puzzles.rush import ladder

LENGTH = timedelta(minutes=3)

RULES = Rules(
    kind="rush",
    # Translators: The name of a game: clear as many boards as you can in three minutes.
    title=gettext_lazy("Rush"),
    page="rush_run",
    worth=lambda attempt: 1,
    par_is_limit=True,
    misses_allowed=3,
    more_boards=ladder.boards_after,
)
