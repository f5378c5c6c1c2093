"""How the database stands to this release's migrations."""

from dataclasses import dataclass

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]


@dataclass(frozen=True)
class MigrationState:
    applied: frozenset[Key]
    known: frozenset[Key]

    @classmethod
    def read(cls) -> "MigrationState":
        loader = MigrationLoader(connection)
        # Rows left by a squash or by an app since removed say nothing about today's tables.
        replaced = {key for squash in loader.replacements.values() for key in squash.replaces}
        applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
        return cls(frozenset(applied - replaced), frozenset(loader.graph.nodes))

    @property
    def is_behind(self) -> bool:
        return not self.known <= self.applied

    def refuse_if_newer(self) -> None:
        """This release's code could spoil rows that a later one has reshaped."""
        if unknown := self.applied - self.known:
            raise CommandError(
                "The database comes from a newer release: this one lacks the migration "
                f"{'.'.join(min(unknown))}. Upgrade Token Flip, or restore an earlier backup "
                "into an empty database.",
                returncode=2,
            )
