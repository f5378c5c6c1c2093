"""ORM queries whose SQL is written once, for the busiest pages.

Writing a query's SQL takes the ORM about ten times as long as running it takes the database.
Only the SQL is kept: every call reads the database.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, partial, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, QuerySet
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

from puzzles.core import rows

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, Any] = {
    date: models.DateField(),
    datetime: models.DateTimeField(),
    UUID: models.UUIDField(),
}


@dataclass(frozen=True)
class _Position:
    index: int


class _Argument(Expression):
    """Stands in for one of the function's arguments while the SQL is written."""

    def __init__(self, index: int) -> None:
        super().__init__(models.Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [_Position(self.index)]


def prepared(query: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that builds a query return the query's rows instead.

    The function runs once, so it must only pass its arguments on to lookups: it may not branch
    on them, or read the clock. Give them by position, as ids, numbers, text or dates. The query
    may be for whole objects or a `values_list`.
    """

    @cache
    def write(count: int) -> tuple[str, Any, list[rows.Converter], Callable[[Any], Any]]:
        queryset = query(*map(_Argument, range(count)))  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = rows.converters_of([column for column, *_ in compiler.select])
        return sql, parameters, converters, _row_maker(queryset, compiler)

    @wraps(query)
    def run(*arguments: Any) -> list[Row]:
        sql, parameters, converters, make_row = write(len(arguments))
        values = [
            _for_database(arguments[each.index]) if isinstance(each, _Position) else each
            for each in parameters
        ]
        return [make_row(row) for row in rows.fetch(sql, values, converters)]

    return run  # type: ignore[return-value]


def _row_maker(queryset: Any, compiler: Any) -> Callable[[Any], Any]:
    kind = queryset._iterable_class
    if kind is FlatValuesListIterable:
        return lambda row: row[0]
    if kind is ValuesListIterable:
        return tuple
    if kind is not ModelIterable or queryset.query.annotation_select:
        raise TypeError("A prepared query gives whole objects or a values_list.")
    return partial(_object, compiler.klass_info)


def _object(selection: dict[str, Any], row: list[Any]) -> Any:
    """`selection` is the ORM's note of a model's columns, and of what `select_related` adds."""
    columns = selection["select_fields"]
    found = rows.object_of(selection["model"], row[columns[0] : columns[-1] + 1])
    if found.pk is None:
        return None
    for related in selection.get("related_klass_infos", ()):
        related["local_setter"](found, _object(related, row))
    return found


def _for_database(value: Any) -> Any:
    field = _FIELDS.get(type(value))
    return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS]) if field else value
