from datetime import datetime
from typing import Any

from puzzles.core import bulk, days
from puzzles.core.player_hooks import PlayerData
from puzzles.models import Attempt
from puzzles.players.models import Player


def _move_attempts(guest: Player, account: Player, now: datetime) -> None:
    firsts = guest.attempts.firsts()
    # An untouched attempt yields to the other. It becomes a replay, so an open tab still works.
    untouched = account.attempts.firsts().filter(
        state=Attempt.State.PLAYING, score=0, assisted=False
    )
    untouched.filter(daily__in=firsts.values("daily")).update(kind=Attempt.Kind.REPLAY)
    already_played = account.attempts.firsts().values("daily")
    firsts.filter(daily__in=already_played).update(kind=Attempt.Kind.REPLAY, on_time=False)
    firsts.filter(daily__date__lt=days.oldest_open_date(now)).update(claimed_late=True)
    firsts.filter(daily__key__in=account.previews.values("key")).update(previewed=True)
    guest.attempts.update(player=account)


def _download(player: Player) -> dict[str, Any]:
    attempts = player.attempts.select_related("puzzle", "daily").order_by("started_at", "pk")
    return {"attempts": map(_attempt, bulk.in_batches(attempts))}


def _attempt(attempt: Attempt) -> dict[str, Any]:
    puzzle = attempt.puzzle
    return {
        "id": attempt.pk,
        "kind": attempt.kind,
        "date": attempt.daily.date if attempt.daily else None,
        "board": puzzle.rows.split("/"),
        "wrap": puzzle.wrap,
        "shapes": puzzle.shapes,
        "par": puzzle.par,
        "presses": attempt.presses,
        "score": attempt.score,
        "state": attempt.state,
        "assisted": attempt.assisted,
        "help": attempt.help_note,
        "on_time": attempt.on_time,
        "ranked": attempt.ranked,
        "points": attempt.points,
        "strike_reason": attempt.strike_reason,
        "started_at": attempt.started_at,
        "ended_at": attempt.ended_at,
    }


PLAYER_DATA = PlayerData((Attempt,), merge_guest=_move_attempts, download=_download)
