from dataclasses import replace

from puzzles.boards import scoring
from puzzles.models import Attempt
from puzzles.runs.rules import Rules


def worth(attempt: Attempt) -> int:
    return scoring.points(attempt.puzzle.proven_par, attempt.score) if attempt.is_solved else 0


RACE = Rules(kind="race", title="Race", page="race_run", worth=worth, review_waits=True)
CHALLENGE = replace(RACE, kind="challenge", title="Challenge")
