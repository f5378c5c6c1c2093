"""Rows out of any model's table and back in, with nothing rounded and no `save()` run."""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, connection, connections
from django.db.models import AutoField, Field, Model

from puzzles.core import bulk
from tokenflip_site.backups.archive import BackupError, Rows, Table

BATCH = 1000
_MICROSECOND = timedelta(microseconds=1)

Convert = Callable[[Any], Any]
# To JSON and back, for the kinds of value that JSON lacks.
_CODECS: dict[str, tuple[Convert, Convert]] = {
    "BinaryField": (lambda value: b64encode(value).decode(), b64decode),
    "DateField": (date.isoformat, date.fromisoformat),
    "DateTimeField": (datetime.isoformat, datetime.fromisoformat),
    "DecimalField": (str, Decimal),
    "DurationField": (lambda value: value // _MICROSECOND, lambda count: count * _MICROSECOND),
    "TimeField": (time.isoformat, time.fromisoformat),
    "UUIDField": (str, UUID),
}


def dump(models: Mapping[str, type[Model]], counts: Counter[str]) -> Iterator[Table | Rows]:
    """Every table and its rows, adding up `counts` on the way."""
    for name, model in models.items():
        fields = _stored_fields(model)
        yield Table(name, list(fields), _last_id(model))
        encoders = [(i, codec[0]) for i, f in enumerate(fields.values()) if (codec := _codec(f))]
        query = model._base_manager.order_by("pk")
        rows = query.values_list(*(field.attname for field in fields.values())).iterator(BATCH)
        while batch := [list(row) for row in islice(rows, BATCH)]:
            _convert(batch, encoders)
            counts[name] += len(batch)
            yield batch


def load(models: Mapping[str, type[Model]], contents: Iterable[Table | Rows]) -> Counter[str]:
    """Replace every row of these tables, ids included. Call it inside a transaction."""
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    counts: Counter[str] = Counter()
    seen: list[Table] = []
    for item in contents:
        if isinstance(item, Table):
            seen.append(item)
            if item.name not in models or {*item.columns} != {*_stored_fields(models[item.name])}:
                raise _mismatch(item.name)
        else:
            _insert(models[seen[-1].name], seen[-1], item)
            counts[seen[-1].name] += len(item)
    if missing := models.keys() - {table.name for table in seen}:
        raise _mismatch(min(missing))
    for table in seen:
        if table.last_id is not None:
            _set_last_id(models[table.name], table.last_id)
    return counts


def _mismatch(table: str) -> BackupError:
    return BackupError(
        f"The backup's table {table} differs from the one that its migrations make here. "
        "It was made by a modified or unreleased copy of Token Flip."
    )


def _stored_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    fields = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def _codec(field: Any) -> tuple[Convert, Convert] | None:
    return (
        _codec(field.target_field) if field.is_relation else _CODECS.get(field.get_internal_type())
    )


def _convert(rows: Rows, converters: list[tuple[int, Convert]]) -> None:
    for column, convert in converters:
        for row in rows:
            if row[column] is not None:
                row[column] = convert(row[column])


def _insert(model: type[Model], table: Table, rows: Rows) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    by_column = _stored_fields(model)
    fields = list(enumerate(by_column[column] for column in table.columns))
    _convert(rows, [(i, codec[1]) for i, field in fields if (codec := _codec(field))])
    _convert(rows, [(i, partial(f.get_db_prep_save, connection=database)) for i, f in fields])
    try:
        bulk.copy_into(table.name, table.columns, rows)
    except DataError as error:
        # SQLite stores some values that PostgreSQL cannot, such as text past its column's length.
        reason = " ".join(str(error).split())
        raise BackupError(f"This database refuses a value in {table.name}: {reason}") from error


# Sessions and the admin history name rows by id. If a restored site gave a deleted guest's
# id to a newcomer, the old cookie would open the newcomer's games.


def _last_id(model: type[Model]) -> int | None:
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [connection.ops.quote_name(model._meta.db_table), model._meta.pk.column],
            )
        else:
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table]
            )
        (given,) = cursor.fetchone() or (0,)
    highest = model._base_manager.order_by("pk").values_list("pk", flat=True).last()
    return max(given or 0, highest or 0) or None


def _set_last_id(model: type[Model], last_id: int) -> None:
    # Never lowered: setval outlives a rollback, and the rows that come back need their ids.
    last_id = max(last_id, _last_id(model) or 0)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), model._meta.pk.column, last_id],
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
