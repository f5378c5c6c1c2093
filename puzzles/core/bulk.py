"""Reading and writing a table's rows as plain values.

The ORM cannot add to a row on conflict. It also builds each query afresh, which was most of the
cost of one finish, and an object for each row, which was most of the cost of a hundred thousand.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, DateTimeField, JSONField, Model, QuerySet, UUIDField

_Item = TypeVar("_Item")
_ROWS_PER_STATEMENT = 500


def batches(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def in_batches(rows: QuerySet[Any, _Item]) -> Iterator[_Item]:
    """An ordered query's rows, a few at a time. A pooler would not keep `iterator()`'s cursor."""
    for batch in batches(list(rows.values_list("pk", flat=True)), _ROWS_PER_STATEMENT):
        yield from rows.filter(pk__in=batch)


def select(
    model: type[Model], columns: Sequence[str], where: str = "TRUE", **among: Collection[Any]
) -> list[Any]:
    """The rows that meet a fixed condition, and whose named columns are among the given values."""
    tests = [f'"{column}" IN {_blanks(len(values))}' for column, values in among.items()]
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {_quoted(columns)} FROM {model._meta.db_table} "
            f"WHERE {' AND '.join([where, *tests])}",
            list(chain.from_iterable(among.values())),
        )
        return list(cursor.fetchall())


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows that all name the same columns. The rest take their defaults."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, AutoField)]
    adapters: dict[type, Callable[[Any], object]] = {
        DateTimeField: database.ops.adapt_datetimefield_value,
        JSONField: json.dumps,
        UUIDField: attrgetter("hex"),
    }
    columns: list[Iterable[Any]] = []
    for field in fields:
        if field.attname not in rows[0]:
            columns.append([field.get_db_prep_save(field.get_default(), database)] * len(rows))
            continue
        values = [row[field.attname] for row in rows]
        adapt = adapters.get(type(field))
        columns.append(map(adapt, values) if adapt else values)
    names = [field.attname for field in fields]
    copy_into(model._meta.db_table, names, zip(*columns, strict=True))


def copy_into(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert values that are ready for the database, by its quickest route."""
    target = f'"{table}" ({_quoted(columns)})'
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES {_blanks(len(columns))}", list(rows))


def upsert(
    model: type[Model], key: Sequence[str], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Insert or overwrite. Each row holds its key, then the other columns."""
    changes = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
    _write(model, key, columns, rows, changes)


def add_players(model: type[Model], key: Sequence[str], changes: Mapping[Any, int]) -> None:
    """Add to counts of players. In key order, so that two writers cannot deadlock."""
    rows = sorted((*values, change) for values, change in changes.items() if change)
    addition = f"players = {model._meta.db_table}.players + excluded.players"
    _write(model, key, ["players"], rows, addition)


def _write(
    model: type[Model],
    key: Sequence[str],
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    on_conflict: str,
) -> None:
    blanks = _blanks(len(key) + len(columns))
    for batch in batches(rows, _ROWS_PER_STATEMENT):
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({_quoted([*key, *columns])}) "
                f"VALUES {', '.join([blanks] * len(batch))} "
                f"ON CONFLICT ({_quoted(key)}) DO UPDATE SET {on_conflict}",
                list(chain.from_iterable(batch)),
            )


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _blanks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
