"""nimmt backup: save the database and the secret key to one file, while the site runs."""

import argparse
import gzip
import os
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.utils import timezone

from nimmt_site import environment, startup
from nimmt_site.archive import writing
from nimmt_site.environment import CannotRun


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt backup", description="Save the site's data. It is safe while matches run."
    )
    parser.add_argument(
        "path",
        nargs="?",
        default=".",
        help="a new file, or a folder/ for a file named by the time (default: this folder)",
    )
    typed = parser.parse_args(argv).path
    path = Path(typed)
    django.setup()
    try:
        if typed.endswith(("/", os.sep)):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.is_dir():
            path /= f"nimmt-{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"
        if path.exists():
            raise CannotRun(f"{path} exists already. Name a new file.")
        with startup.schema_lock(shared=True), startup.database_errors_explained():
            rows = _save(path)
    except OSError as error:
        raise CannotRun(f"{path} cannot be written: {error.strerror}.") from None
    print(f"Saved {rows} rows to {path}. Keep it private: it holds sessions and running matches.")
    return 0


def _save(path: Path) -> int:
    """The file takes its name only once it is whole and on the disk. Only its owner can read it."""
    secret_key = None if environment.text("NIMMT_SECRET_KEY") else settings.SECRET_KEY
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".nimmt-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", compresslevel=6, encoding="utf-8") as text:
                rows = writing.write(text, secret_key)
            file.flush()
            os.fsync(descriptor)
        Path(draft).rename(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return rows
