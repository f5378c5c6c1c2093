from datetime import datetime
from typing import Any

from puzzles.core import bulk
from puzzles.core.player_hooks import PlayerData
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.runs import progress


def _move_runs(guest: Player, account: Player, now: datetime) -> None:
    guest.runs.update(player=account)


def _download(player: Player) -> dict[str, Any]:
    runs = player.runs.order_by("starts_at", "pk").prefetch_related("boards")
    return {"runs": map(_run, bulk.in_batches(runs))}


def _run(run: Run) -> dict[str, Any]:
    return {
        "id": run.pk,
        "kind": run.kind,
        "score": run.score,
        "misses": run.misses,
        "starts_at": run.starts_at,
        "ends_at": run.ends_at,
        "ended_at": run.ended_at,
        "boards": [
            {"attempt": board.attempt_id, "outcome": board.outcome or None}
            for board in run.boards.all()
            if board.attempt_id
        ],
    }


PLAYER_DATA = PlayerData(
    (Run,), attempt_ended=progress.count_board, merge_guest=_move_runs, download=_download
)
