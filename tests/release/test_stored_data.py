"""What earlier releases stored still opens whole. Never regenerate their folders: mend the code.

Each folder has one small site as a database and as a backup, the records of its ended matches,
and in matches.json what `nimmt replay` made of those. Four of its matches are still running.
"""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest
import time_machine
from django.urls import reverse

from accounts.models import User
from games.commands.replay import main as replay
from games.engine.record import read_record
from games.models import Review, Table
from nimmt_site import cli
from tests.support.backups import lines_in, tables_in
from tests.support.people import log_in, text
from tests.support.server import run_nimmt
from tests.support.tables import play_out

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("[0-9]*/")), ids=lambda folder: folder.name
)


def records_of(release):
    matches = json.loads((release / "matches.json").read_bytes())
    return [(release / "records" / f"{name}.json", match) for name, match in matches.items()]


def assert_kept(old, new):
    """A later release may add keys and columns, but every old value stays."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == old


def test_its_records_replay_to_the_same_results(release, capsys):
    for record, match in records_of(release):
        assert replay([str(record), "--json"]) == 0
        assert_kept(match["replay"], json.loads(capsys.readouterr().out))


def test_its_database_keeps_every_row_through_the_migrations(release, tmp_path):
    packed = (release / "nimmt.sqlite3.gz").read_bytes()
    (tmp_path / "nimmt.sqlite3").write_bytes(gzip.decompress(packed))
    for command in (["migrate"], ["backup", tmp_path / "migrated"]):
        result = run_nimmt(tmp_path, *command)
        assert result.returncode == 0, result.stderr

    old = tables_in(release / "backup.jsonl.gz")
    del old["auth.permission"], old["contenttypes.contenttype"]  # They grow with the models.
    assert_kept(old, tables_in(tmp_path / "migrated"))


def test_its_site_is_restored_and_goes_on(release, transactional_db, client):
    backup = release / "backup.jsonl.gz"
    assert cli.main(["restore", "--replace", str(backup)]) == 0

    with time_machine.travel(datetime.fromisoformat(lines_in(backup)[0]["made"])):
        assert log_in(client, "Zoë").status_code == 302
        for record, match in records_of(release):
            download = client.get(reverse("match_record", args=[match["slug"]]))
            assert_kept(json.loads(record.read_bytes()), download.json())
            for page in ("match", "match_replay"):
                assert client.get(reverse(page, args=[match["slug"]])).status_code == 200

        reviews = Review.objects.all()
        assert [bool(review.findings.decisions) for review in reviews] == [True, True]
        assert "Ben" in text(client.get(reverse("profile", args=[User.objects.get(name="Zoë").pk])))
        lobby = Table.objects.get(status=Table.Status.LOBBY)
        assert "Grüß euch <3" in text(client.get(reverse("table", args=[lobby.code])))

        running = Table.objects.filter(status=Table.Status.PLAYING)
        assert len(running) == 4
        for table in running:
            assert client.get(reverse("table", args=[table.code])).status_code == 200
            download = client.get(reverse("match_record", args=[play_out(table.code).slug]))
            assert read_record(download.content).final.phase == "over"
