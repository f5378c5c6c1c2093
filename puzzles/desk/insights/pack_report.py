"""How far players get in a pack, and where they stop."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Min, Q

from puzzles.models import Attempt, Puzzle
from puzzles.models.packs import Pack

# Someone who has been away for less may only be resting.
STOPPED_AFTER = timedelta(days=3)
# Fewer than this on one board is no reason to change a pack.
LEAST_STOPS = 5


@dataclass
class BoardReport:
    number: int
    puzzle: Puzzle
    began: int = 0
    solved: int = 0
    at_par: int = 0
    # It was the last board that they opened. Those who are `stuck` never solved it.
    stopped: int = 0
    stuck: int = 0


@dataclass
class PackReport:
    boards: list[BoardReport]
    players: int = 0
    finished: int = 0
    playing: int = 0
    stopped: int = 0

    @property
    def worst(self) -> BoardReport | None:
        """The board that loses the most players, if one does."""
        most = max((board.stopped for board in self.boards), default=0)
        worst = [board for board in self.boards if board.stopped == most]
        return worst[0] if most >= LEAST_STOPS and len(worst) == 1 else None


class _Visit(NamedTuple):
    board: BoardReport
    last_opened: datetime
    best_score: int | None


def report_on(pack: Pack, now: datetime) -> PackReport:
    """It follows the pack as it stands, so play on a removed board is left out."""
    report = PackReport([BoardReport(*place) for place in enumerate(pack.puzzles(), start=1)])
    for visits in _visits_by_player(pack, report.boards):
        report.players += 1
        for board, _, best_score in visits:
            board.began += 1
            board.solved += best_score is not None
            board.at_par += best_score is not None and best_score == board.puzzle.par
        last = max(visits, key=lambda visit: (visit.last_opened, visit.board.number))
        if sum(visit.best_score is not None for visit in visits) == len(report.boards):
            report.finished += 1
        elif now - last.last_opened < STOPPED_AFTER:
            report.playing += 1
        else:
            report.stopped += 1
            last.board.stopped += 1
            last.board.stuck += last.best_score is None
    return report


def _visits_by_player(pack: Pack, boards: list[BoardReport]) -> list[list[_Visit]]:
    by_key = {board.puzzle.key: board for board in boards}
    played = pack.attempts().filter(puzzle__key__in=by_key)
    summaries = played.values_list("player", "puzzle__key").annotate(
        last_opened=Max("pack_attempt__opened_at"),
        best_score=Min("score", filter=Q(state=Attempt.State.SOLVED)),
    )
    visits = defaultdict(list)
    for player_id, key, last_opened, best_score in summaries:
        visits[player_id].append(_Visit(by_key[key], last_opened, best_score))
    return list(visits.values())
