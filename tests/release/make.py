"""Write this release's fixtures: `python -m tests.release.make tests/release/VERSION`.

The site is that of 1.0, restored and then used as usage.py says.
"""

import gzip
import io
import json
import os
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import django

from tests.support.backups import tables_in
from tests.support.server import site_environment

FIRST = Path(__file__).parent / "1.0" / "backup.jsonl.gz"
SECRET_KEY = "only for the fixtures of a release, and no secret at all"
MAY_BE_EMPTY = {"accounts.user_user_permissions", "admin.logentry", "games.pulse"}


def make(folder):
    from django.db import connection
    from django.test import Client
    from django.test.utils import setup_test_environment

    from nimmt_site import cli
    from tests.release.usage import use_the_site

    def nimmt(*arguments):
        with redirect_stdout(io.StringIO()) as output:
            assert cli.main([*map(str, arguments)]) == 0
        return output.getvalue()

    (folder / "records").mkdir(parents=True)
    setup_test_environment()
    nimmt("restore", FIRST)
    ended, visitors = use_the_site()
    write_lines(folder / "visitors.json", {"secret_key": SECRET_KEY} | visitors)

    matches = {}
    for name, match in ended.items():
        record = folder / "records" / f"{name}.json"
        download = Client().get(f"{match.get_absolute_url()}record.json")
        assert download.status_code == 200, name
        record.write_bytes(download.content)
        replay = json.loads(nimmt("replay", record, "--json"))
        del replay["file"]
        matches[name] = {"slug": match.slug, "replay": replay}
    write_lines(folder / "matches.json", matches)

    nimmt("backup", folder / "backup.jsonl.gz")
    empty = {name for name, rows in tables_in(folder / "backup.jsonl.gz").items() if not rows}
    assert empty <= MAY_BE_EMPTY, f"Nothing in usage.py writes to {empty - MAY_BE_EMPTY}"
    copy = Path(os.environ["NIMMT_DATA"], "copy.sqlite3")
    connection.cursor().execute("VACUUM INTO %s", [str(copy)])
    (folder / "nimmt.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))


def write_lines(path, values):
    lines = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in values.items())
    path.write_text("{\n " + ",\n ".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        environment = site_environment(
            data, DJANGO_SETTINGS_MODULE="nimmt_site.settings", NIMMT_SECRET_KEY=SECRET_KEY
        )
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        make(Path(sys.argv[1]))
