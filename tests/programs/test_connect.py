"""`nimmt connect`, against the real server."""

import json
import queue
from contextlib import closing
from random import Random
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from games.bots.online import copies
from games.bots.online.copies import MOST_COPIES
from games.commands.connect import _outcome
from games.engine import Rules, apply, new_match, shuffle, view_for
from games.engine.record import request_for
from games.models import LoggedMove, Match, Program, Rating
from games.programs import accounts
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.programs import Connect, guides_bot, program, script_seat
from tests.support.server import Server, run_nimmt, shared_with_test, wait_until

RECORDER = """
import json, os, sys
for line in sys.stdin:
    with open(os.path.dirname(__file__) + f"/{os.getpid()}.jsonl", "a") as heard:
        heard.write(line)
    request = json.loads(line)
    assert "NIMMT_TOKEN" not in os.environ
    if "ask" in request:
        answer = {"row": 1} if request["ask"] == "row" else {"card": request["hand"][0]}
        print(json.dumps(answer | {"send_results": WANTS}), flush=True)
"""


@pytest.fixture
def greedy(ada):
    return program(ada)


def play_beside(code):
    """Make the first seat's moves until the match is over, and return it."""

    def has_ended():
        snapshot = tables.now(code)
        if snapshot.table.status == "playing" and 0 in snapshot.state.awaited:
            tables.make(code, snapshot.view(0).choices()[0])
        return snapshot.table.status == "finished"

    wait_until(has_ended, "the end of the match")
    return Match.objects.get(table__code=code)


@pytest.mark.parametrize("wants_results", [False, True])
def test_a_bot_plays_two_tables_and_hears_results_only_if_it_asks(
    site, ada, greedy, tmp_path, wants_results
):
    seat = script_seat(tmp_path / "bot.py", RECORDER.replace("WANTS", str(wants_results)))
    codes = [tables.match(ada, greedy, hands=[[11, 12], [1, 32]]) for _table in range(2)]
    with Connect(site, greedy, seat) as client:
        wait_until(lambda: len(list(tmp_path.glob("*.jsonl"))) == 2, "a copy for each table")
        for code in codes:
            play_beside(code)
        wait_until(lambda: client.log.count("/matches/") == 2, "both results")
    assert "Traceback" not in client.log
    for path in tmp_path.glob("*.jsonl"):
        lines = [json.loads(line) for line in path.read_text().splitlines()]
        kinds = [line.get("ask") or line["tell"] for line in lines]
        assert kinds == ["card", "row", "card", *["result"] * wants_results]
    assert set(LoggedMove.objects.values_list("source", flat=True)) == {"dealer", "person"}
    wait_until(lambda: not Program.objects.online().exists(), "it to be offline")


def test_the_guides_bot_gets_a_rating_on_the_ladder(site, ada, tmp_path):
    own = program(ada, online=False, on_ladder=True)
    with Connect(site, own, script_seat(tmp_path / "my_bot.py", guides_bot())):
        wait_until(Rating.objects.filter(user=own, matches__gt=0).exists, "a rating", 120)
    first = Match.objects.earliest("pk")
    assert (first.origin, first.status) == ("ladder", "finished")
    assert set(first.log.values_list("source", flat=True)) == {"dealer", "person", "bot"}


def test_it_plays_on_after_a_crash_of_the_site_and_does_not_delay_a_stop(
    transactional_db, ada, greedy, tmp_path
):
    code = tables.match(ada, greedy)
    with Server(tmp_path, **shared_with_test()) as site, Connect(site, greedy, "novice") as client:
        wait_until(lambda: tables.now(code).state.picks, "its first card")
        site.restart()
        match = play_beside(code)
        assert site.stop() == 0
        wait_until(lambda: client.log.count("No connection") == 2, "it to notice")
    assert not match.log.filter(source__in=("timeout", "cover")).exists()
    assert "Traceback" not in site.log + client.log
    assert "without waiting" not in site.log


def test_a_bot_that_fails_is_reported_and_started_anew(site, ada, greedy, tmp_path):
    source = RECORDER.replace("WANTS", "False").replace('request["hand"][0]', "32")
    code = tables.match(ada, greedy, hands=[[11, 12], [31, 33]])
    with Connect(site, greedy, script_seat(tmp_path / "bot.py", source)) as client:
        wait_until(lambda: "is not a legal move" in client.log, "the complaint")
        tables.call_off(code)
        play_beside(tables.match(ada, greedy, hands=[[11], [32]]))


@pytest.mark.parametrize("cause", ["somewhere else", "no longer works"])
def test_it_stops_when_another_connects_or_its_token_is_revoked(site, greedy, cause):
    with Connect(site, greedy, "novice") as client:
        if cause == "somewhere else":
            with Connect(site, greedy, "novice"):
                assert client.process.wait(30) == 1
                assert Program.objects.online().exists()
        else:
            accounts.revoke_token(greedy)
        assert client.process.wait(30) == 1
    assert cause in client.log


def test_no_bot_outlives_it(site, ada, greedy, tmp_path):
    seat = script_seat(tmp_path / "bot.py", RECORDER.replace('    if "ask"', '    if not "ask"'))
    for _table in range(MOST_COPIES + 1):
        tables.match(ada, greedy)
    with Connect(site, greedy, seat) as client:
        wait_until(lambda: len(list(tmp_path.glob("*.jsonl"))) == MOST_COPIES, "every copy")
    assert not [p for p in psutil.process_iter(["cmdline"]) if str(tmp_path) in str(p.info)]
    assert "The clock will move" not in client.log


def test_each_mistake_in_the_command_is_named(site, greedy, tmp_path):
    for address, seat, token, status, cause in [
        (site.url, "novice", "", 2, f"Get one at {site.url}/programs/"),
        ("nimmt.example.org", "novice", greedy.token, 2, "must be an address"),
        (site.url, "python bot.py", greedy.token, 2, "exec:COMMAND"),
        (site.url, "exec:no-such-program", greedy.token, 1, "cannot be started"),
        (f"{site.url}/programs/", "novice", "nimmt_wrong", 1, "wrong, or was revoked"),
    ]:
        done = run_nimmt(tmp_path, "connect", address, seat, NIMMT_TOKEN=token)
        assert (done.returncode, cause in done.stderr) == (status, True), done.stderr


def test_an_owner_makes_a_program_and_plays_it_in_the_browser(site, visitor, ada):
    page = visitor(phone=True)
    name, value = tables.session_cookie(ada)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}/accounts/settings/")
    page.get_by_role("link", name="View: Your programs").click()
    assert_accessible(page)
    page.get_by_label("Name").fill("Greedy")
    page.get_by_role("button", name="Create and get its token").click()
    token = page.locator("#token").inner_text()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toasts")).to_contain_text("Token copied.")
    assert_accessible(page)
    own = ada.programs.get()
    own.token = token
    Program.objects.update(ladder_due_at="2999-01-01T00:00Z")
    for path in ("ladder", "api"):
        page.goto(f"{site.url}/{path}/")
        assert_accessible(page)

    page.goto(f"{site.url}/t/{tables.lobby(ada, rules={'deals': 1})}/")
    with Connect(site, own, "novice"):
        add = page.get_by_role("button", name="Add : Greedy")
        expect(add).to_be_visible()
        assert_accessible(page)
        add.click()
        expect(page.locator(".lobby-seat", has_text="Greedy")).to_contain_text("Program")
        page.get_by_role("button", name="Start").click()
        page.locator("#hand [data-card]").last.click()
        page.get_by_role("button", name="Lock in").click()
        wait_until(lambda: tables.now(ada.seats.get().table.code).state.turns, "the reveal")


def test_a_bot_has_as_long_as_the_tables_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "SECONDS_TO_ANSWER", 0.001)
    moves = queue.SimpleQueue()
    site = SimpleNamespace(move=lambda match, answer: moves.put(answer))
    seat = script_seat(tmp_path / "bot.py", "import time; time.sleep(0.2)\n" + guides_bot())
    state = new_match(Rules(), 2)
    request = request_for(view_for(apply(state, shuffle(state, Random(0))), 0))
    ask = {"type": "ask", "match": "a", "decision": "1.1.card", "request": request}
    with closing(copies.Copy(site, seat, None)) as copy:
        copy.hear(ask | {"seconds_left": 60})
        assert moves.get(timeout=60)["card"] in request["hand"]


@pytest.mark.parametrize(
    ("rules", "seat", "winners", "words"),
    [
        ({}, 1, [1], "won with 0 heads"),
        ({}, 2, [1], "place 2 of 3 with 1 head"),
        ({"coop": "buffalo"}, 2, [3], "the team lost"),
    ],
)
def test_a_result_names_the_place(rules, seat, winners, words):
    result = {"rules": rules, "seat": seat, "winners": winners, "totals": [0, 1, 25]}
    assert _outcome(result) == words
