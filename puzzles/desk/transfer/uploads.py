"""Holding a file between its preview and its import, for whichever web process comes next."""

from dataclasses import asdict
from datetime import date, datetime, timedelta
from uuid import UUID

from django.db import transaction

from puzzles.desk import previews
from puzzles.desk.transfer import importing, pack_files
from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.import_plan import Entry
from puzzles.models.upload import Upload
from puzzles.players.models import Player

KEPT_FOR = timedelta(days=1)
KEPT_PER_CURATOR = 5


def keep(
    curator: Player, name: str, source: bytes, options: reading.Options, now: datetime
) -> Upload:
    """Read a file, or raise FileProblem. The preview will show its boards, which costs a rank."""
    contents = reading.read(source, options)
    entries = importing.check(contents.rows)
    stored = [{**vars(entry), "day": entry.day and entry.day.isoformat()} for entry in entries]
    kept = asdict(options)
    if options.pack:
        kept["pack_title"] = pack_files.title_for(contents, name)
        kept["pack_description"] = contents.pack_description
    with transaction.atomic():
        previews.record(curator, (entry.key for entry in entries if entry.board), now)
        own = Upload.objects.filter(curator=curator).order_by("-created_at")
        oldest = list(own.values_list("pk", flat=True)[KEPT_PER_CURATOR - 1 :])
        Upload.objects.filter(pk__in=oldest).delete()
        return Upload.objects.create(
            curator=curator,
            name=name,
            source=source,
            options=kept,
            entries=stored,
            notices=contents.notices,
            created_at=now,
        )


def remember(upload: Upload, typed: dict[str, str]) -> None:
    if typed:
        Upload.objects.filter(pk=upload.pk).update(options=upload.options | typed)


def own_upload(curator: Player, upload_id: UUID, now: datetime) -> Upload | None:
    own = Upload.objects.filter(curator=curator, created_at__gt=now - KEPT_FOR)
    return own.defer("source").filter(pk=upload_id).first()


def entries_of(upload: Upload) -> list[Entry]:
    return [
        Entry(**{**entry, "day": entry["day"] and date.fromisoformat(entry["day"])})
        for entry in upload.entries
    ]


def discard_stale(now: datetime) -> None:
    Upload.objects.filter(created_at__lte=now - KEPT_FOR).delete()
