from base64 import b64encode
from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.desk.insights import totals
from puzzles.models import Daily, Preview
from puzzles.models.upload import Upload
from puzzles.players.models import Player


def _download(player: Player) -> dict[str, Any]:
    keys = player.previews.order_by("pk").values_list("key", flat=True)
    # A board is named by its key alone: whoever is no longer a curator must not get it back here.
    dates = dict(Daily.objects.published().filter(key__in=keys).values_list("key", "date"))
    return {
        "previews": [{"board_key": key, "published_on": dates.get(key)} for key in keys],
        "uploads": [
            {
                "name": upload.name,
                "uploaded_at": upload.created_at,
                "options": upload.options,
                "content_base64": b64encode(upload.source).decode(),
            }
            for upload in Upload.objects.filter(curator=player)
            .defer("entries")
            .order_by("created_at")
        ],
    }


PLAYER_DATA = PlayerData(
    (Preview, Upload), before_deletion=totals.keep_share_of, download=_download
)
