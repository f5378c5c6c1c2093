"""Reads and saves rows by exact values, for the queries behind every press and page.

The ORM takes several times longer to write such a query than the database takes to run it.
Here each is written once. For any other busy query, see `prepared`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
# A column's position, what turns its stored value into Python's, and the column.
Converter = tuple[int, Callable[..., Any], Any]


@dataclass(frozen=True)
class _Table:
    select: str
    insert: str
    names: list[str]
    converters: list[Converter]


def find(model: type[M], **values: Any) -> M | None:
    """A row whose own fields have these values, or None. Of several, it is any one.

    Give a foreign key's id, not its object. None matches nothing.
    """
    fields, comparisons = _columns(model, tuple(values))
    condition = f"{' AND '.join(comparisons)} LIMIT 1"
    return next(iter(_read(model, condition, zip(fields, values.values(), strict=True))), None)


def find_all(model: type[M], name: str, values: Collection[Any]) -> list[M]:
    """The rows in which this field has any of a few values, in no order."""
    (field,), _ = _columns(model, (name,))
    condition = f"{_quote(field.column)} IN ({', '.join(['%s'] * len(values))})"
    return _read(model, condition, ((field, value) for value in values)) if values else []


def update(model: type[Model], pk: Any, /, **values: Any) -> None:
    """Set one row's fields to plain values. Give a foreign key's id, not its object."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields, (*assignments, condition) = _columns(model, (*values, model._meta.pk.name))
    parameters = [
        field.get_db_prep_save(value, connection)
        for field, value in zip(fields, [*values.values(), pk], strict=True)
    ]
    table = _quote(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {table} SET {', '.join(assignments)} WHERE {condition}", parameters)


def save(row: Model, *names: str) -> None:
    update(type(row), row.pk, **{name: row.serializable_value(name) for name in names})


def insert(row: Model) -> None:
    """Save a new row that already has its primary key."""
    connection = connections[DEFAULT_DB_ALIAS]
    parameters = [
        field.get_db_prep_save(field.pre_save(row, add=True), connection)
        for field in row._meta.concrete_fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(_table(type(row)).insert, parameters)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def increment(model: type[Model], pk: int, name: str) -> None:
    (field,), _ = _columns(model, (name,))
    table, column = _quote(model._meta.db_table), _quote(field.column)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"UPDATE {table} SET {column} = {column} + 1 WHERE id = %s", [pk])


def converters_of(columns: Sequence[Any]) -> list[Converter]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        (position, convert, column)
        for position, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


def fetch(sql: str, parameters: Any, converters: list[Converter]) -> list[list[Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for position, convert, column in converters:
            if row[position] is not None:
                row[position] = convert(row[position], column, connection)
    return found


def object_of(model: type[M], names: Iterable[str], values: Iterable[Any]) -> M:
    """Like `from_db`, but it sets the fields as unpickling does, which is quicker."""
    row = model.__new__(model)
    row.__dict__.update(zip(names, values, strict=True))
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _read(model: type[M], condition: str, values: Iterable[tuple[Any, Any]]) -> list[M]:
    connection, table = connections[DEFAULT_DB_ALIAS], _table(model)
    parameters = [field.get_db_prep_value(value, connection) for field, value in values]
    found = fetch(f"{table.select} WHERE {condition}", parameters, table.converters)
    return [object_of(model, table.names, row) for row in found]


@cache
def _quote(name: str) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)


@cache
def _columns(model: Any, names: tuple[str, ...]) -> tuple[list[Any], list[str]]:
    """The fields, and `column = %s` for each."""
    fields = [model._meta.get_field(name) for name in names]
    return fields, [f"{_quote(field.column)} = %s" for field in fields]


@cache
def _table(model: Any) -> _Table:
    fields, table = model._meta.concrete_fields, model._meta.db_table
    names = ", ".join(_quote(field.column) for field in fields)
    return _Table(
        f"SELECT {names} FROM {_quote(table)}",
        f"INSERT INTO {_quote(table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})",
        [field.attname for field in fields],
        converters_of([field.get_col(table) for field in fields]),
    )
