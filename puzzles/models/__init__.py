# Models that one area uses are imported from their own modules. This line lets Django find them.
from puzzles.models import candidates, census, league, stock, token, upload  # noqa: F401
from puzzles.models.attempt import Attempt
from puzzles.models.daily import Daily, Recipe
from puzzles.models.heartbeat import Heartbeat
from puzzles.models.puzzle import Preview, Puzzle
from puzzles.models.standings import ScoreCount

__all__ = ["Attempt", "Daily", "Heartbeat", "Preview", "Puzzle", "Recipe", "ScoreCount"]
