"""What earlier releases stored still opens whole. Never regenerate their folders: mend the code.

Each folder has one small site as a database and as a backup, records of its ended matches,
and in matches.json what `nimmt replay` made of those. Other matches are still running.
"""

import asyncio
import gzip
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.commands.replay import main as replay
from games.engine.record import read_record
from games.models import Match, OwnPuzzle, Pad, Review, Solver, Table, Tournament
from nimmt_site import cli
from tests.puzzles.solving import answer
from tests.support import daily
from tests.support.backups import lines_in, tables_in
from tests.support.people import client_of, log_in, text, who
from tests.support.players import Site
from tests.support.server import Server, run_nimmt, shared_with_test
from tests.support.tables import now, play_out

HERE = Path(__file__).parent
every_release = pytest.mark.parametrize(
    "release", sorted(HERE.glob("[0-9]*/")), ids=lambda folder: folder.name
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


@every_release
def test_its_records_replay_to_the_same_results(release, capsys):
    for record, match in records_of(release):
        assert replay([str(record), "--json"]) == 0
        assert_kept(match["replay"], json.loads(capsys.readouterr().out))


@every_release
def test_its_database_keeps_every_row_through_the_migrations(release, tmp_path):
    packed = (release / "nimmt.sqlite3.gz").read_bytes()
    (tmp_path / "nimmt.sqlite3").write_bytes(gzip.decompress(packed))
    for command in (["migrate"], ["backup", tmp_path / "migrated"]):
        result = run_nimmt(tmp_path, *command)
        assert result.returncode == 0, result.stderr

    old = tables_in(release / "backup.jsonl.gz")
    del old["auth.permission"], old["contenttypes.contenttype"]  # They grow with the models.
    assert_kept(old, tables_in(tmp_path / "migrated"))


@every_release
def test_its_site_is_restored_and_goes_on(release, transactional_db, client, settings):
    backup = release / "backup.jsonl.gz"
    assert cli.main(["restore", "--replace", str(backup)]) == 0
    stored = tables_in(backup)

    with time_machine.travel(datetime.fromisoformat(lines_in(backup)[0]["made"])):
        if release.name != "1.0":
            visitors = json.loads((release / "visitors.json").read_bytes())
            settings.SECRET_KEY = visitors["secret_key"]
            assert_the_features_of_2_0_go_on(visitors)

        assert log_in(client, "Zoë").status_code == 302
        for record, match in records_of(release):
            download = client.get(reverse("match_record", args=[match["slug"]]))
            assert_kept(json.loads(record.read_bytes()), download.json())
            for page in ("match", "match_replay"):
                assert client.get(reverse(page, args=[match["slug"]])).status_code == 200

        reviewed = [review for review in Review.objects.all() if list(review.findings.decisions)]
        assert len(reviewed) == len(stored["games.review"]) >= 2
        assert "Ben" in text(client.get(reverse("profile", args=[User.objects.get(name="Zoë").pk])))
        lobby = Table.objects.filter(status=Table.Status.LOBBY).earliest("pk")
        assert "Grüß euch <3" in text(client.get(reverse("table", args=[lobby.code])))

        running = [table["code"] for table in stored["games.table"] if table["status"] == "playing"]
        assert len(running) >= 4
        for code in running:
            seats = now(code).table.seats
            player = client_of(User.objects.get(pk=next(s.user_id for s in seats if s.user_id)))
            assert player.get(reverse("table", args=[code])).status_code == 200
            download = player.get(reverse("match_record", args=[play_out(code).slug]))
            assert read_record(download.content).final.phase == "over"


def assert_the_features_of_2_0_go_on(visitors):
    """What usage.py left behind is on its pages, for the cookie and the token of that day."""
    guest, cleo = Client(), client_of(User.objects.get(name="Cleo"))
    guest.cookies["sessionid"] = visitors["guest"]
    assert who(guest).name == "Ines"

    cup, club = Tournament.objects.order_by("pk")
    assert "Cake at four" in text(guest.get(cup.get_absolute_url()))
    assert "Eli" in text(guest.get(f"{club.get_absolute_url()}standings.csv"))
    assert guest.post(f"{visitors['pad']}deals/2/", {"heads1": 3, "heads2": 4}).status_code == 302
    assert Pad.objects.get(names=["Ann", "Jörg"]).totals == (10, 23)

    assert daily.shown(guest, "daily-score") == who(guest).daily_attempts.get().heads
    assert 'id="verdict"' in text(answer(guest))
    assert Solver.objects.get(user=who(guest)).answered == 3
    own = OwnPuzzle.objects.get(streak=1)
    assert client_of(own.user).get(f"/puzzles/own/{own.pk}/").status_code == 200

    assert "Zoë" in text(cleo.get("/friends/"))
    assert "Zoë invites you" in text(cleo.get("/rules/"))
    token = {"Authorization": f"Bearer {visitors['program']}"}
    assert Client().get("/api/account/", headers=token).json()["name"] == "Greedy"
    assert "Greedy" in text(guest.get("/ladder/"))


def test_the_guests_of_1_0_finish_their_match_with_their_cookies(transactional_db, tmp_path):
    """Release 1.0 wrote this backup while two guests and a bot were in their fourth turn."""
    backup = HERE / "guests-of-1.0.jsonl.gz"
    header, stored = lines_in(backup)[0], tables_in(backup)
    assert cli.main(["restore", "--replace", str(backup)]) == 0
    # So that the server, on any later day, takes neither the guests nor the table for forgotten.
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    User.objects.update(last_seen=timezone.now())
    Table.objects.update(active_at=timezone.now())

    async def play_on(url):
        async with Site(url) as site:
            guests = [site.player("") for _session in stored["sessions.session"]]
            for guest, session in zip(guests, stored["sessions.session"], strict=True):
                guest.cookies["sessionid"] = session["session_key"]
                await guest.connect(stored["games.table"][0]["code"])
            await asyncio.gather(*(guest.play() for guest in guests))

    with Server(tmp_path, **shared_with_test() | {"NIMMT_SECRET_KEY": header["secret_key"]}) as new:
        asyncio.run(play_on(new.url))
    assert "Traceback" not in new.log
    match = Match.objects.get(status=Match.Status.FINISHED)
    assert {str(player.user) for player in match.players.exclude(user=None)} == {"Gil", "Hana"}
    assert match.log.filter(kind="pick", source="person").count() == 20
