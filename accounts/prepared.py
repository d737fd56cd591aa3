"""Queries whose SQL is built once. The ORM takes ten times longer to build one than to run it."""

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


def prepared(build: Callable[..., Query]) -> Callable[..., Rows]:
    """For a function that returns a `values_list`: call it to get the rows.

    It runs once, with stand-ins for its arguments. So it may use each only as the single value
    of a lookup, and must take the time as an argument too.
    """

    @cache
    def compiled(count: int) -> tuple[Any, str, Any]:
        compiler = build(*map(_Argument, range(count))).query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    @wraps(build)
    def run(*arguments: int | str | datetime | None) -> Rows:
        compiler, sql, parameters = compiled(len(arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        given = [adapt(each) if isinstance(each, datetime) else each for each in arguments]
        with connection.cursor() as cursor:
            cursor.execute(
                sql, [given[each.index] if type(each) is _Argument else each for each in parameters]
            )
            rows = cursor.fetchall()
        return list(compiler.results_iter([rows], tuple_expected=True)) if rows else []

    return run
