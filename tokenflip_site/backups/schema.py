"""A schema, named by the migrations that make it, and a private database to build one in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from puzzles.management.migration_state import Key, MigrationState
from tokenflip_site.backups.archive import BackupError


@dataclass(frozen=True)
class Schema:
    migrations: frozenset[Key]

    @classmethod
    def of_database(cls) -> "Schema":
        state = MigrationState.read()
        state.refuse_if_newer()
        return cls(state.applied)

    @classmethod
    def of_release(cls) -> "Schema":
        return cls(frozenset(MigrationLoader(None).graph.nodes))

    @classmethod
    def named(cls, names: list[str]) -> "Schema":
        parts = (name.partition(".") for name in names)
        keys = {(app, name) for app, _, name in parts}
        if unknown := keys - cls.of_release().migrations:
            raise BackupError(
                "The backup comes from a newer release: this one lacks the migration "
                f"{'.'.join(min(unknown))}. Upgrade Token Flip first."
            )
        return cls(frozenset(keys))

    @property
    def names(self) -> list[str]:
        return sorted(".".join(key) for key in self.migrations)

    def models(self) -> dict[str, type[Model]]:
        """Each table's model as these migrations left it, whatever the code says today."""
        state = MigrationLoader(None).project_state(sorted(self.migrations))
        models = sorted(
            state.apps.get_models(include_auto_created=True), key=lambda m: m._meta.db_table
        )
        return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}

    def build(self) -> None:
        """Make these tables in an empty database, seeding nothing."""
        executor = MigrationExecutor(connection)
        steps = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in steps if (step[0].app_label, step[0].name) in self.migrations]
        executor.migrate(targets=None, plan=plan)


@contextmanager
def scratch_database(path: Path) -> Iterator[None]:
    """Make an SQLite file this thread's default database, so that no migration can stray."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    scratch = ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = scratch
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        scratch.close()
        connections[DEFAULT_DB_ALIAS] = usual
        ContentType.objects.clear_cache()
