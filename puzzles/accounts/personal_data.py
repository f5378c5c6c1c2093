"""Everything that the site holds about one player, as JSON-ready values.

Fields are listed one by one, so that no solution, secret or other player slips in with a row.
"""

from datetime import datetime
from typing import Any

from puzzles.models import Attempt
from puzzles.players.models import Player


def collect(player: Player, now: datetime) -> dict[str, Any]:
    attempts = player.attempts.select_related("puzzle", "daily").order_by("started_at", "pk")
    memberships = player.memberships.select_related("league").order_by("joined_at", "pk")
    return {
        "exported_at": now,
        "account": {
            "name": player.username,
            "email": player.email,
            "joined_at": player.date_joined,
            "last_signed_in_at": player.last_login,
            "last_played_at": player.last_played_at,
            "roles": sorted(player.groups.values_list("name", flat=True)),
            "hidden": player.is_hidden,
            "hidden_reason": player.hidden_reason,
        },
        "attempts": [_attempt(attempt) for attempt in attempts.iterator()],
        "leagues": [
            {
                "name": membership.league.name,
                "owner": membership.is_owner,
                "joined_at": membership.joined_at,
                "left_at": membership.left_at,
            }
            for membership in memberships
        ],
        "tokens": list(
            player.api_tokens.values("id", "name", "ending", "created_at", "last_used_at")
        ),
    }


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
        "on_time": attempt.on_time,
        "ranked": attempt.ranked,
        "points": attempt.points,
        "strike_reason": attempt.strike_reason,
        "started_at": attempt.started_at,
        "ended_at": attempt.ended_at,
    }
