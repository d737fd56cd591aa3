import csv
import io
import json
import re
import zipfile
from html import unescape
from urllib.request import Request, urlopen

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import User
from games.commands import replay
from games.engine.record import MAX_BYTES, read_record
from games.history import uploads
from games.history.exports import as_text
from games.history.past import PastMatch
from games.models import LoggedMove, Match
from tests.history.staging import BY_HAND, VARIANTS, links, upload, win
from tests.support import tables as staged
from tests.support.people import PASSWORD, client_of, log_in, text, who

pytestmark = pytest.mark.django_db
CLEAN = json.dumps(BY_HAND, indent=1, ensure_ascii=False)


def test_a_record_typed_by_hand_is_kept_for_a_new_guest(client):
    example = re.search(r"<pre.*?>(.*)</pre>", client.get("/matches/uploads/").text, re.S)[1]
    page = client.post("/matches/uploads/", {"text": unescape(example)}, follow=True)
    match = Match.objects.get(uploader=who(client))
    assert "Uploaded record" in text(page)
    assert [(p.name, p.heads) for p in match.players.all()] == [
        ("Ada", 13),
        ("Ben", 28),
        ("Cem", 0),
    ]
    assert PastMatch(match).hands_known  # So the example can be reviewed.
    assert links(client.get("/matches/uploads/")) == [match.slug]


@pytest.mark.parametrize("name", ["draft", "flip", "buffalo"])
def test_a_downloaded_record_uploads_as_the_same_match_and_counts_for_nothing(name):
    ada, ben = staged.people(2)
    played = staged.play_out(staged.match(ada, "easy", rules=VARIANTS[name]))
    client = client_of(ben)
    original = client.get(f"/matches/{played.slug}/record.json").json()
    address = upload(client, json.dumps(original).encode()).url
    copy = client.get(f"{address}record.json").json()
    for key in ("rules", "seats", "deals"):
        assert copy[key] == original[key]
    assert "Uploaded record" in text(client.get(address))
    profile = client.get(f"/players/{ben.pk}/").context
    assert (profile["matches"], profile["teams"], profile["results"]) == (0, [], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_like_a_clean_one(client, encoding):
    address = upload(client, CLEAN.replace("\n", "\r\n").encode(encoding)).url
    assert client.get(f"{address}record.json").json()["seats"] == BY_HAND["seats"]


@pytest.mark.parametrize(
    "data",
    [b"", CLEAN[:90].encode(), CLEAN.replace("55", "31").encode(), b"[" * 99, b" " * MAX_BYTES * 2],
    ids=["empty", "cut-off", "illegal", "deep", "large"],
)
def test_a_bad_file_gets_the_line_of_nimmt_replay(client, data, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_bytes(data)
    assert replay.main(["game.json"]) == 1
    response = upload(client, data)
    assert response.status_code == 400
    assert capsys.readouterr().err.strip() in text(response)
    assert not Match.objects.exists()
    assert not User.objects.exists()


def test_the_form_wants_one_record_and_keeps_what_was_typed(client, monkeypatch):
    assert "Choose a file" in text(client.post("/matches/uploads/", {"text": " "}))
    both = {"text": CLEAN, "file": SimpleUploadedFile("a.json", b"{}")}
    assert "both a file and a text" in text(client.post("/matches/uploads/", both))
    monkeypatch.setattr(uploads, "MAX_UPLOADS", 1)
    client.post("/matches/uploads/", {"text": CLEAN})
    refused = client.post("/matches/uploads/", {"text": CLEAN})
    assert refused.status_code == 409
    assert "Delete one to make room" in text(refused)
    assert "Zoë" in text(refused)


def test_names_from_a_file_stay_text(client):
    names = ["<script>x</script>", "\u202e\0\ud800" + "n" * 190, " "]
    address = upload(client, json.dumps(BY_HAND | {"seats": names}).encode()).url
    for url in (address, f"{address}replay/?turn=2&step=2", "/matches/uploads/"):
        page = client.get(url).text
        assert "&lt;script&gt;x" in page
        assert "Seat 3" in page
        assert "<script>x" not in page
        assert "\u202e" not in page


def test_an_upload_is_its_uploaders_to_see_and_delete():
    ada, ben = staged.people(2)
    own = client_of(ada)
    address = upload(own, CLEAN.encode()).url
    played = win(ada, ben)
    for other in (client_of(ben), Client()):
        for part in ("", "record.json", "replay/"):
            assert other.get(address + part).status_code == 404
        assert other.post(f"{address}delete/").status_code == 404
    for client in (own, Client()):
        assert client.post(f"/matches/{played.slug}/delete/").status_code == 404
    assert own.post(f"{address}delete/").status_code == 302
    assert list(Match.objects.all()) == [played]
    assert not LoggedMove.objects.exclude(match=played).exists()


def test_a_guests_uploads_follow_them_into_their_account(client):
    ada = User.objects.create_user("Ada", password=PASSWORD)
    upload(client, CLEAN.encode())
    log_in(client, "Ada")
    assert ada.uploads.count() == 1


def test_the_archive_holds_every_record_or_those_that_were_filtered():
    def archive(query=""):
        content = client.get(f"/matches/records.zip{query}").getvalue()
        with zipfile.ZipFile(io.BytesIO(content)) as files:
            return [(n.split("/")[0], read_record(files.read(n)).seats) for n in files.namelist()]

    ada, ben, cleo = staged.people(3)
    client = client_of(ada)
    for winner, loser in [(ada, ben), (ben, cleo), (cleo, ada)]:
        win(winner, loser)
    upload(client, CLEAN.encode())
    played = [("matches", ("Cleo", "Ada")), ("matches", ("Ada", "Ben"))]
    assert archive() == [*played, ("uploads", tuple(BY_HAND["seats"]))]
    assert archive("?result=won") == played[1:]
    assert Client().get("/matches/records.zip").status_code == 302


def test_the_csv_has_a_row_for_each_seat_and_its_names_stay_text():
    ada, rogue = staged.person("Zoë"), staged.person('=A1,"x"')
    match = win(ada, rogue, rated=True)
    content = client_of(ada).get("/matches/results.csv").getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    columns = ("name", "you", "place", "heads", "rating_change")
    assert [[row[column] for column in columns] for row in rows] == [
        ["Zoë", "1", "1", "3", "41"],
        ['\'=A1,"x"', "0", "2", "12", "-41"],
    ]
    assert rows[0]["link"].endswith(match.get_absolute_url())


@pytest.mark.parametrize("name", ["+1", "-x", "@x", "＝1", "1e5", "1/2", "TRUE", "Mai 3", "#N/A"])
def test_what_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_csv_has_semicolons_only_on_request():
    ada = staged.person("Ada")
    win(ada, staged.person("x,=A1"))
    client = client_of(ada)

    def results(query=""):
        return client.get(f"/matches/results.csv{query}", headers={"Accept-Language": "de"})

    assert results().getvalue().decode("utf-8-sig").startswith("link,ended_utc,")
    assert b";x,'=A1;" in results("?separator=semicolon").getvalue()
    assert results("?separator=tab").status_code == 400


def test_a_real_server_streams_the_exports(site):
    ada = staged.person("Ada")
    win(ada, "easy")
    headers = {"Cookie": "=".join(staged.session_cookie(ada)), "Accept-Encoding": "gzip"}
    with urlopen(Request(f"{site.url}/matches/records.zip", headers=headers)) as response:
        assert len(zipfile.ZipFile(io.BytesIO(response.read())).namelist()) == 1
    assert "synchronous iterators" not in site.log
