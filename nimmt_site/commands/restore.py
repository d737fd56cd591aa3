"""nimmt restore: load a backup into the database that the settings name, of either kind."""

import argparse
import gzip
import zlib
from pathlib import Path
from typing import IO, cast

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection

from nimmt_site import data_folder, environment, startup
from nimmt_site.archive import loading
from nimmt_site.environment import CannotRun
from nimmt_site.locks import lock

GZIP_MAGIC = b"\x1f\x8b"
STILL_RUNNING = "The site is running on this database. Stop it and its workers, then restore."


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt restore", description="Load a backup. The site must be stopped."
    )
    parser.add_argument("file", type=Path, help="a file from nimmt backup")
    parser.add_argument("--replace", action="store_true", help="discard the site's present data")
    options = parser.parse_args(argv)
    django.setup()
    with lock("site", timeout=1, refusal=STILL_RUNNING), startup.database_errors_explained():
        if _has_users() and not options.replace:
            raise CannotRun("This database holds a site already. To discard it, add --replace.")
        with startup.schema_lock():
            loaded = _load(options.file)
        _restore_key(loaded.secret_key)
        startup.migrate()
    print(f"Restored {loaded.rows} rows, as they were at {loaded.made}.")
    return 0


def _has_users() -> bool:
    users = get_user_model()
    return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()


def _load(path: Path) -> loading.Loaded:
    try:
        with path.open("rb") as file:
            # Some browsers and file managers unpack a .gz file unasked.
            packed = file.peek(2).startswith(GZIP_MAGIC)
            return loading.load(cast(IO[bytes], gzip.open(file) if packed else file))
    except loading.BadBackup as error:
        fault = str(error)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        fault = "is damaged or cut off"
    except OSError as error:
        fault = f"cannot be read: {error.strerror}"
    raise CannotRun(f"{path} {fault}. Nothing was changed.")


def _restore_key(key: str | None) -> None:
    if key and not environment.text("NIMMT_SECRET_KEY"):
        data_folder.replace_secret_key(settings.DATA_DIR, key)
    elif key != settings.SECRET_KEY:
        print("Unless NIMMT_SECRET_KEY is the old site's key, everyone will be logged out.")
