import gzip
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from django.conf import settings

from accounts.models import User
from games.models import Tournament
from games.tournaments import entrants, rounds, running
from nimmt_site import cli
from tests.support.backups import tables_in
from tests.support.people import client_of
from tests.support.server import Server, run_nimmt, shared_with_test, wait_until
from tests.support.tables import match, person, play_until, session_cookie


def nimmt(data, *arguments, **environment):
    result = run_nimmt(data, *arguments, **environment)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_backup_taken_during_play_moves_to_postgres_and_back(
    tmp_path, transactional_db, postgres
):
    zoe = person("Zoë")
    cookies = dict([session_cookie(zoe)])
    match(person("Ben"), "easy")  # Its bot has yet to move.
    cup = running.create(Tournament(name="Cup", same_cards=True, table_size=2), zoe).code
    entrants.add_names(cup, "Ada\nCleo\nDev\nEli")
    rounds.start_round(cup, 1)
    pad = client_of(zoe).post("/scorepad/", {"name1": "Ann", "name2": "Bo"}).url
    client_of(zoe).post(f"{pad}deals/1/", {"heads1": 7, "heads2": 9})
    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(nimmt, tmp_path / "old", "backup", first, **shared_with_test())
        while not saving.done():
            play_until(match(zoe, "easy", rules={"target": 66}), lambda _: saving.done())
    saving.result()

    saved = tables_in(first)
    assert len(saved["games.roundseat"]) == 4
    assert sum(bool(row["seed"] and row["embargoed"]) for row in saved["games.match"]) == 2
    for row in saved["games.match"]:
        moves = [move for move in saved["games.loggedmove"] if move["match_id"] == row["id"]]
        assert len(moves) == row["step"]

    on_postgres = {"DATABASE_URL": postgres.url, "NIMMT_SECRET_KEY": settings.SECRET_KEY}
    nimmt(tmp_path / "big", "restore", first, **on_postgres)
    nimmt(tmp_path / "big", "backup", second, **on_postgres)
    nimmt(tmp_path / "small", "restore", second)
    nimmt(tmp_path / "small", "backup", third)
    assert saved == tables_in(second) == tables_in(third)

    # The moved site knows its visitors, and its bots add moves to the matches that were running.
    with Server(tmp_path / "big", **on_postgres) as moved:
        assert "Zoë" in httpx.get(f"{moved.url}/accounts/settings/", cookies=cookies).text
        assert "Enter deal 2" in httpx.get(moved.url + pad, cookies=cookies).text
        count_moves = "SELECT count(*) FROM games_loggedmove"
        wait_until(lambda: postgres.value(count_moves) > len(saved["games.loggedmove"]))
    assert "ERROR" not in moved.log


def test_an_older_backup_is_migrated_and_brings_its_key(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    nimmt(old, "createsuperuser", "--no-input", "--username=Grace", "--email=g@example.org")
    nimmt(old, "migrate", "otp_totp", "zero")
    nimmt(old, "backup", f"{tmp_path}/not there yet/")
    (backup,) = tmp_path.glob("not there yet/nimmt-*.jsonl.gz")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "otp_totp.totpdevice" not in tables_in(backup)

    nimmt(new, "restore", backup)
    assert (new / "secret_key").read_text() == (old / "secret_key").read_text()
    with closing(sqlite3.connect(new / "nimmt.sqlite3")) as database:
        assert database.execute("SELECT name FROM accounts_user").fetchall() == [("Grace",)]
        assert database.execute("SELECT * FROM otp_totp_totpdevice").fetchall() == []


@pytest.fixture
def backup(tmp_path, transactional_db):
    """A backup with Ada in it, of a site that has since gained Grace."""
    User.objects.create_guest("Ada")
    assert cli.main(["backup", str(tmp_path / "backup")]) == 0
    User.objects.create_guest("Grace")
    return tmp_path / "backup"


def names():
    return sorted(User.objects.values_list("name", flat=True))


def test_nothing_is_overwritten_unasked(backup, capsys):
    assert cli.main(["backup", str(backup)]) == cli.main(["restore", str(backup)]) == 1
    refusals = capsys.readouterr().err
    assert "exists already" in refusals
    assert "add --replace" in refusals
    assert names() == ["Ada", "Grace"]


def test_replace_takes_a_backup_that_was_unpacked_and_saved_on_windows(backup):
    text = gzip.decompress(backup.read_bytes())
    backup.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n")
    assert cli.main(["restore", "--replace", str(backup)]) == 0
    User.objects.create_guest("Hedy")
    assert names() == ["Ada", "Hedy"]


def test_a_bad_backup_is_named_and_changes_nothing(backup, capsys):
    packed = backup.read_bytes()
    text = gzip.decompress(packed)
    for content, cause in [
        (b"", "was not made by nimmt backup"),
        (b"[" * 100_000, "was not made by nimmt backup"),
        (packed[:-4], "cut off"),
        (text[: text.rindex(b'{"rows"')], "is cut off"),
        (text.replace(b'"Ada"', b"null"), "is damaged"),
        (text.replace(b"0001_initial", b"9999_future"), "comes from a newer Nimmt"),
    ]:
        backup.write_bytes(content)
        assert cli.main(["restore", "--replace", str(backup)]) == 1
        assert cause in capsys.readouterr().err
        assert names() == ["Ada", "Grace"]
