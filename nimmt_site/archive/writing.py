"""Write a backup from one snapshot of the database, without making any move wait."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils import timezone

from nimmt_site.archive import FORMAT, models_at, stored_fields
from nimmt_site.environment import CannotRun


def write(file: TextIO, secret_key: str | None) -> int:
    """Returns the number of rows."""
    rows = 0
    with _snapshot():
        migrations = _applied_migrations()
        made = timezone.now().isoformat(timespec="seconds")
        header = {"format": FORMAT, "made": made, "migrations": migrations}
        print(json.dumps(header | {"secret_key": secret_key}), file=file)
        for label, model in models_at(migrations).items():
            fields = stored_fields(model)
            print(json.dumps({"model": label, "fields": [f.attname for f in fields]}), file=file)
            for row in model._base_manager.order_by("pk").iterator(chunk_size=500):
                print(json.dumps([_plain(field, row) for field in fields]), file=file)
                rows += 1
    print(json.dumps({"rows": rows}), file=file)
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # Django's own transactions here are IMMEDIATE, and would hold the write lock throughout.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    if not loader.applied_migrations:
        raise CannotRun("There is no site to back up. Check NIMMT_DATA and DATABASE_URL.")
    if any(key not in loader.disk_migrations for key in loader.applied_migrations):
        raise CannotRun("A newer Nimmt has migrated this database. Back it up with that one.")
    return sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)


def _plain(field: "Field[Any, Any]", row: Model) -> Any:
    value = field.value_from_object(row)
    if value is None or type(value) in (bool, int, float, str):
        return value
    return field.value_to_string(row)
