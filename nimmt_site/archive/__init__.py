"""The backup file: gzipped JSON lines that either kind of database can load.

The first line is a header with the format, the applied migrations and the secret key. Then
each table has a line {"model": ..., "fields": [...]} and a list for each row. The last line
is {"rows": N}. Rows are read and written through the models as those migrations left them,
so a backup of an older release loads too, and is migrated afterwards.
"""

from collections.abc import Iterable
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

FORMAT = "nimmt-backup/1"


def models_at(migrations: Iterable[tuple[str, str]]) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.local_fields if not getattr(field, "generated", False)]
