"""Queries whose SQL is built once. The ORM takes ten times longer to build one than to run it."""

import json
from collections.abc import Callable
from datetime import datetime
from functools import cache, wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Query = QuerySet[Any, Any]
Rows = list[tuple[Any, ...]]


class _Argument(Expression):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Ids(_Argument):
    """One parameter however many ids there are, so that the SQL stays the same."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if connection.vendor == "sqlite":
            return "(SELECT value FROM json_each(%s))", [self]
        return "(SELECT json_array_elements_text(%s::json)::bigint)", [self]


def prepared(build: Callable[..., Query]) -> Callable[..., Rows]:
    """For a function that returns a `values_list`: call it to get the rows.

    It runs once, with stand-ins for its arguments. So it may use each only as the single value
    of a lookup, or a set of ids as that of an `in`, and must take the time as an argument too.
    """

    @cache
    def compiled(*are_ids: bool) -> tuple[Any, str, Any]:
        stand_ins = [(_Ids if ids else _Argument)(index) for index, ids in enumerate(are_ids)]
        compiler = build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    @wraps(build)
    def run(*arguments: int | str | datetime | set[int] | None) -> Rows:
        compiler, sql, parameters = compiled(*(type(each) is set for each in arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        given = [_adapted(each, connection) for each in arguments]
        with connection.cursor() as cursor:
            values = [given[p.index] if isinstance(p, _Argument) else p for p in parameters]
            cursor.execute(sql, values)
            rows = cursor.fetchall()
        return list(compiler.results_iter([rows], tuple_expected=True)) if rows else []

    return run


def _adapted(value: object, connection: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return json.dumps(list(value)) if type(value) is set else value
