"""Reads one row by exact values, for the queries behind every press and page.

The ORM takes several times longer to write such a query than the database takes to run it.
Here each is written once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Query:
    sql: str
    compared: list[Any]
    selected: list[str]
    # A column's position, what turns its stored value into Python's, and the column.
    converters: list[tuple[int, Callable[..., Any], Any]]


def find(model: type[M], **values: Any) -> M | None:
    """A row whose own fields have these values, or None. Of several, it is any one.

    Give a foreign key's id, not its object. None matches nothing.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    query = _query(model, tuple(values))
    parameters = [
        field.get_db_prep_value(value, connection)
        for field, value in zip(query.compared, values.values(), strict=True)
    ]
    with connection.cursor() as cursor:
        cursor.execute(query.sql, parameters)
        found = cursor.fetchone()
    if found is None:
        return None
    row = list(found)
    for position, convert, column in query.converters:
        row[position] = convert(row[position], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, query.selected, row)


@cache
def _query(model: Any, names: tuple[str, ...]) -> _Query:
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = connection.ops.quote_name
    fields = meta.concrete_fields
    compared = [meta.get_field(name) for name in names]
    columns = [field.get_col(meta.db_table) for field in fields]
    return _Query(
        f"SELECT {', '.join(quote(field.column) for field in fields)} FROM {quote(meta.db_table)} "
        f"WHERE {' AND '.join(f'{quote(field.column)} = %s' for field in compared)} LIMIT 1",
        compared,
        [field.attname for field in fields],
        [
            (position, convert, column)
            for position, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ],
    )
