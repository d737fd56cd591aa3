"""Load a backup in one transaction: a file that fails leaves the database as it was."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import DateField, Model

from nimmt_site.archive import FORMAT, models_at, stored_fields

LONGEST_LINE = 64 * 1024 * 1024
ROWS_PER_INSERT = 500


class BadBackup(Exception):
    """What is wrong with the file, as the rest of a sentence that starts with its name."""


@dataclass(frozen=True)
class Loaded:
    rows: int
    made: str
    secret_key: str | None


def load(file: IO[bytes]) -> Loaded:
    lines = _lines(file)
    header = _header(lines)
    try:
        migrations = _known([(app, name) for app, name in header["migrations"]])
        # SQLite can change its schema inside a transaction only if this came first.
        with connection.constraint_checks_disabled(), transaction.atomic():
            models = _rebuild_schema(migrations)
            rows = _insert_tables(lines, models)
            connection.check_constraints()
            _execute(connection.ops.sequence_reset_sql(no_style(), list(models.values())))
            return Loaded(rows, str(header["made"]), header["secret_key"])
    except (LookupError, TypeError, ValueError, ValidationError, IntegrityError, DataError):
        raise BadBackup("is damaged: its rows do not fit its tables") from None


def _lines(file: IO[bytes]) -> Iterator[Any]:
    while line := file.readline(LONGEST_LINE):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            raise BadBackup("is damaged, or was not made by nimmt backup") from None


def _header(lines: Iterator[Any]) -> dict[str, Any]:
    header = next(lines, None)
    if not isinstance(header, dict) or not str(header.get("format")).startswith("nimmt-backup/"):
        raise BadBackup("was not made by nimmt backup")
    if header["format"] != FORMAT:
        raise BadBackup("comes from a newer Nimmt; upgrade this one first")
    return header


def _known(migrations: list[tuple[str, str]]) -> list[tuple[str, str]]:
    nodes = MigrationLoader(None).graph.nodes
    if any(key not in nodes for key in migrations):
        raise BadBackup("comes from a newer Nimmt; upgrade this one first")
    return migrations


def _rebuild_schema(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    on_postgres = connection.vendor == "postgresql"
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    _execute(
        [
            f"DROP TABLE {connection.ops.quote_name(table)}{' CASCADE' if on_postgres else ''}"
            for table in connection.introspection.table_names()
            if table in ours or table.startswith(("games_", "accounts_"))
        ]
    )
    # PostgreSQL will not alter a table while checks of a data migration's rows are pending.
    _execute(["SET CONSTRAINTS ALL IMMEDIATE"] if on_postgres else [])
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate([], plan=plan)
    _execute(["SET CONSTRAINTS ALL DEFERRED"] if on_postgres else [])
    models = models_at(migrations)
    tables = [model._meta.db_table for model in models.values()]
    _execute(connection.ops.sql_flush(no_style(), tables))
    return models


def _insert_tables(lines: Iterator[Any], models: dict[str, type[Model]]) -> int:
    rows = 0
    heading: dict[str, Any] = {}
    for are_rows, run in groupby(lines, key=lambda line: isinstance(line, list)):
        if are_rows:
            rows += _insert(models[heading["model"]], heading["fields"], run)
        else:
            *_, heading = run
    if heading != {"rows": rows}:
        raise BadBackup("is cut off")
    return rows


def _insert(model: type[Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    fields = {field.attname: field for field in stored_fields(model)}
    for field in fields.values():
        if isinstance(field, DateField):
            # These models are our own copies. Left on, this would stamp every row with today.
            field.auto_now = field.auto_now_add = False

    def instance(row: list[Any]) -> Model:
        pairs = zip(names, row, strict=True)
        return model(**{name: fields[name].to_python(value) for name, value in pairs})

    count = 0
    while batch := list(map(instance, islice(rows, ROWS_PER_INSERT))):
        count += len(model._base_manager.bulk_create(batch))
    return count


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
