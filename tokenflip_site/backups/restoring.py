"""Replacing the site's data with a backup's, wholly or not at all."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, connection, transaction

from puzzles.core import outside
from tokenflip_site import data_folder
from tokenflip_site.backups import archive, damage, saving, secret, tables
from tokenflip_site.backups.archive import BackupError, Header
from tokenflip_site.backups.schema import Schema, scratch_database

# Whatever a person does leaves one of these. The rest (groups, permissions, recipes,
# generated dailies, stock) appears by itself wherever the site has once been started.
_PEOPLES_WORK: dict[str, tuple[str, dict[str, object]]] = {
    "players_player": ("players", {}),
    "puzzles_puzzle": ("drawn or imported puzzles", {"origin__in": ["drawn", "imported"]}),
    "puzzles_daily": ("curated days", {"is_curated": True}),
}


@dataclass(frozen=True)
class Restored:
    header: Header
    counts: Counter[str]
    # Where the data that was overwritten has gone.
    previous: Path | None
    warnings: list[str]


def restore(
    path: Path, now: datetime, *, overwrite: bool = False, resume_sending: bool = False
) -> Restored:
    if data_folder.is_served(settings.DATA_DIR):
        raise BackupError("The site is running. Stop it first.")
    header = archive.verify(path)
    schema = Schema.named(header.migrations)
    is_damaged = damage.is_damaged()
    if is_damaged and not overwrite:
        raise BackupError("This site's database is damaged. Add --overwrite to replace it.")
    existing = [] if is_damaged else _peoples_work(Schema.of_database())
    if existing and not overwrite:
        raise _in_use(existing)
    with _upgraded(path, schema, now) as source:
        previous = _set_aside(now) if existing else damage.move_aside(now) if is_damaged else None
        call_command("migrate", interactive=False, verbosity=0, no_backup=True)
        counts = _replace_rows(source, now, must_be_empty=not existing)
    if resume_sending:
        outside.resume()
    return Restored(header, counts, previous, _adopt_settings(header))


def _peoples_work(schema: Schema) -> list[str]:
    models = schema.models()
    return [
        f"{words}: {count:,}"
        for table, (words, condition) in _PEOPLES_WORK.items()
        if table in models and (count := models[table]._base_manager.filter(**condition).count())
    ]


def _in_use(existing: list[str]) -> BackupError:
    return BackupError(
        f"This site already has data ({', '.join(existing)}). Add --overwrite to replace it."
    )


def _set_aside(now: datetime) -> Path:
    path = Path(settings.DATA_DIR, f"before-restore-{now:%Y%m%d-%H%M%S-%f}.backup")
    saving.back_up(path, now)
    return path


@contextmanager
def _upgraded(path: Path, schema: Schema, now: datetime) -> Iterator[Path]:
    """The backup in this release's schema.

    An older one is loaded into the tables that it came from, and the real migrations carry
    it forward. That happens in a scratch database, so a failure costs the site nothing.
    """
    if schema == Schema.of_release():
        yield path
        return
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        upgraded = Path(folder, "upgraded.backup")
        with scratch_database(Path(folder, "scratch.sqlite3")):
            schema.build()
            with transaction.atomic():
                tables.load(schema.models(), archive.contents(path))
            call_command("migrate", interactive=False, verbosity=0, no_backup=True)
            saving.back_up(upgraded, now)
        yield upgraded


def _replace_rows(source: Path, now: datetime, *, must_be_empty: bool) -> Counter[str]:
    schema = Schema.of_release()
    models = schema.models()
    names = ", ".join(map(connection.ops.quote_name, models))
    try:
        with transaction.atomic(durable=True):
            if connection.vendor == "postgresql":
                saving.lift_time_limits()
                connection.cursor().execute(f"LOCK TABLE {names}")
            # Again, now that nobody else can write: web processes may be running elsewhere.
            if must_be_empty and (existing := _peoples_work(schema)):
                raise _in_use(existing)
            counts = tables.load(models, archive.contents(source))
            # In the same transaction, so that no worker elsewhere sees the rows without it.
            outside.pause(now)
            # The backup's groups and permissions keep their ids; missing ones are made.
            ContentType.objects.clear_cache()
            emit_post_migrate_signal(verbosity=0, interactive=False, db=DEFAULT_DB_ALIAS)
            if connection.vendor == "postgresql":
                connection.cursor().execute(f"ANALYZE {names}")
    finally:
        ContentType.objects.clear_cache()
    return counts


def _adopt_settings(header: Header) -> list[str]:
    warnings = []
    if not secret.adopt(header):
        warnings.append(
            "The backup was made with another secret key. Set TOKENFLIP_SECRET_KEY to that key "
            "before starting, or players are signed out and guests lose their games."
        )
    if header.time_zone != settings.TIME_ZONE:
        warnings.append(
            f"The backup's days began at midnight in {header.time_zone}, and this site's do in "
            f"{settings.TIME_ZONE}. Set TOKENFLIP_TIME_ZONE={header.time_zone} to keep them."
        )
    return warnings
