"""ORM queries whose SQL is written once, for the busiest pages.

Writing a query's SQL takes the ORM about ten times as long as running it takes the database.
Only the SQL is kept: every call reads the database.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, wraps
from operator import itemgetter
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
    may be for objects or a `values_list`.
    """

    @cache
    def written(_vendor: str, count: int) -> _Written:
        return _Written(query(*map(_Argument, range(count))))  # type: ignore[call-arg, arg-type]

    @wraps(query)
    def run(*arguments: Any) -> list[Row]:
        # By vendor, since a restore runs on a scratch SQLite file for a while.
        return written(connections[DEFAULT_DB_ALIAS].vendor, len(arguments)).read(arguments)

    return run  # type: ignore[return-value]


class _Written:
    def __init__(self, queryset: Any) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        # Named, because SQLite's backend is slow to find each plain %s in a long query.
        self.parameters = {f"p{number}": each for number, each in enumerate(parameters)}
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.parameters)
        self.converters = rows.converters_of([column for column, *_ in compiler.select])
        self.make_row = _row_maker(queryset._iterable_class, compiler)

    def read(self, arguments: Sequence[Any]) -> list[Any]:
        values = {
            name: _for_database(arguments[each.index]) if isinstance(each, _Position) else each
            for name, each in self.parameters.items()
        }
        return [self.make_row(row) for row in rows.fetch(self.sql, values, self.converters)]


def _row_maker(kind: type, compiler: Any) -> Callable[[list[Any]], Any]:
    if kind is FlatValuesListIterable:
        return itemgetter(0)
    if kind is ValuesListIterable:
        return tuple
    if kind is not ModelIterable:
        raise TypeError("A prepared query gives objects or a values_list.")
    return _object_maker(compiler.select, compiler.klass_info, compiler.annotation_col_map)


def _object_maker(
    columns: list[Any], selection: dict[str, Any], annotations: dict[str, int]
) -> Callable[[list[Any]], Any]:
    """`selection` is the ORM's note of a model's columns, and of what `select_related` adds."""
    places = {columns[at][0].target.attname: at for at in selection["select_fields"]} | annotations
    model, joined = selection["model"], selection.get("related_klass_infos", ())
    relations = [(each["local_setter"], _object_maker(columns, each, {})) for each in joined]

    def make(row: list[Any]) -> Any:
        if row[places[model._meta.pk.attname]] is None:
            return None
        found = rows.object_of(model, places, map(row.__getitem__, places.values()))
        for set_related, make_related in relations:
            set_related(found, make_related(row))
        return found

    return make


def _for_database(value: Any) -> Any:
    field = _FIELDS.get(type(value))
    return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS]) if field else value
