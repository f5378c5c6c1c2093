"""Holding a file between its preview and its import, for whichever web process comes next."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from uuid import UUID

from django.db import transaction

from puzzles.domain import previews
from puzzles.domain.import_plan import Entry
from puzzles.models.upload import Upload
from puzzles.players.models import Player

KEPT_FOR = timedelta(days=1)
KEPT_PER_CURATOR = 5


@transaction.atomic
def keep(
    curator: Player, name: str, entries: Sequence[Entry], notices: list[str], now: datetime
) -> Upload:
    """The preview is about to show these boards, so the curator gives up a rank on them."""
    previews.record(curator, (entry.key for entry in entries if entry.board), now)
    own = Upload.objects.filter(curator=curator).order_by("-created_at")
    Upload.objects.filter(
        pk__in=list(own.values_list("pk", flat=True)[KEPT_PER_CURATOR - 1 :])
    ).delete()
    stored = [{**vars(entry), "day": entry.day and entry.day.isoformat()} for entry in entries]
    return Upload.objects.create(
        curator=curator, name=name, entries=stored, notices=notices, created_at=now
    )


def own_upload(curator: Player, upload_id: UUID, now: datetime) -> Upload | None:
    return Upload.objects.filter(
        pk=upload_id, curator=curator, created_at__gt=now - KEPT_FOR
    ).first()


def entries_of(upload: Upload) -> list[Entry]:
    return [
        Entry(**{**entry, "day": entry["day"] and date.fromisoformat(entry["day"])})
        for entry in upload.entries
    ]


def discard_stale(now: datetime) -> None:
    Upload.objects.filter(created_at__lte=now - KEPT_FOR).delete()
