"""What a web process and a worker both do before they start."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from nimmt_site import metrics
from nimmt_site.environment import CannotRun
from nimmt_site.locks import lock
from nimmt_site.services import REDIS_OPTIONS

NEEDS_REDIS = (
    "Another Nimmt process is using this database. Stop it, or give this one another NIMMT_DATA. "
    "Several processes need the same REDIS_URL, or players on one would not see the moves made "
    "on another."
)


@contextmanager
def running_site() -> Iterator[None]:
    """Check the services, take this process's place beside the others, and migrate."""
    if settings.REDIS_URL:
        _require_redis()
    elif not settings.BOTS_IN_WEB:
        raise CannotRun("NIMMT_BOTS_IN_WEB=off leaves the bots to workers, which need REDIS_URL.")
    with lock("site", shared=bool(settings.REDIS_URL), timeout=1, refusal=NEEDS_REDIS):
        migrate()
        if connection.vendor == "postgresql":
            from nimmt_site import postgres  # It needs the cluster extra.

            postgres.limit_waits()
        metrics.expose()
        yield


def schema_lock(*, shared: bool = False) -> AbstractContextManager[None]:
    refusal = "Another process has been migrating or backing up this database for an hour."
    return lock("schema", shared=shared, timeout=3600, refusal=refusal)


def migrate() -> None:
    # SQLite's first switch to WAL ignores the busy timeout, so processes connect one at a time.
    with lock("open", timeout=60, refusal="The database is busy."), database_errors_explained():
        connection.ensure_connection()
    with schema_lock(shared=True), database_errors_explained():
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if pending:
        with schema_lock(), database_errors_explained():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        sqlite = connection.vendor == "sqlite"
        where = connection.settings_dict["NAME"] if sqlite else "in DATABASE_URL"
        reason = str(error).partition("\n")[0].rstrip(".")
        raise CannotRun(f"The database {where} cannot be used: {reason}.") from None


def _require_redis() -> None:
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **REDIS_OPTIONS) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        raise CannotRun(f"The Redis in REDIS_URL cannot be reached: {error}") from None
