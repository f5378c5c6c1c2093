"""Reads and saves rows by exact values, for the queries behind every press and page.

The ORM takes several times longer to write such a query than the database takes to run it.
Here each is written once.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Table:
    select: str
    selected: list[str]
    # A column's position, what turns its stored value into Python's, and the column.
    converters: list[tuple[int, Callable[..., Any], Any]]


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


def _read(model: type[M], condition: str, values: Iterable[tuple[Any, Any]]) -> list[M]:
    connection, table = connections[DEFAULT_DB_ALIAS], _table(model)
    parameters = [field.get_db_prep_value(value, connection) for field, value in values]
    with connection.cursor() as cursor:
        cursor.execute(f"{table.select} WHERE {condition}", parameters)
        found = [list(row) for row in cursor.fetchall()]
    for position, convert, column in table.converters:
        for row in found:
            row[position] = convert(row[position], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, table.selected, row) for row in found]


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
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields = meta.concrete_fields
    columns = [field.get_col(meta.db_table) for field in fields]
    names = ", ".join(_quote(field.column) for field in fields)
    return _Table(
        f"SELECT {names} FROM {_quote(meta.db_table)}",
        [field.attname for field in fields],
        [
            (position, convert, column)
            for position, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ],
    )
