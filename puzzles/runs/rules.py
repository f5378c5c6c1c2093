"""All that differs between kinds of run. A feature defines its `Rules` in `run_rules.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django_stubs_ext import StrOrPromise

from puzzles import features
from puzzles.models import Attempt, Puzzle
from puzzles.models.runs import Run


@dataclass(frozen=True)
class Rules:
    kind: str
    title: StrOrPromise
    # The name of the route that shows a run, given its id.
    page: str
    # What a solved board adds to the score.
    worth: Callable[[Attempt], int]
    # A board is missed once par is spent without a win.
    par_is_limit: bool = False
    misses_allowed: int | None = None
    # While this returns true, no board of the run may be reviewed or replayed.
    review_waits: Callable[[Run, datetime], bool] = lambda _run, _now: False
    # For an endless run, such as Rush. Takes the keys of the boards so far and how many
    # more are wanted. Returns unsaved, verified puzzles. It is never called in a transaction.
    more_boards: Callable[[Sequence[str], int, datetime], list[Puzzle]] | None = None


@cache
def rules_for(kind: str) -> Rules:
    defined = (value for module in features.load("run_rules") for value in vars(module).values())
    return {rules.kind: rules for rules in defined if isinstance(rules, Rules)}[kind]
