import json
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from games.engine import Pick
from games.engine.record import request_for
from games.models import LoggedMove, Program
from games.moderation.actions import Case, act
from games.tables import hosting, starting
from tests.support import tables
from tests.support.people import client_of, set_policy
from tests.support.programs import api_of, error_of, events_of, move_path, program, send_move
from tests.support.server import Server, shared_with_test, wait_until

HANDS = [[11, 12, 13], [1, 32, 33]]


@pytest.fixture
def greedy(ada):
    return program(ada)


def open_ask(code):
    snapshot = tables.now(code)
    return f"{snapshot.decision}.{snapshot.state.phase}"


def test_a_move_is_stored_once_however_often_it_is_sent(ada, greedy):
    code = tables.match(ada, greedy, hands=HANDS)
    card = {"decision": open_ask(code), "card": 1, "send_results": True}
    assert send_move(greedy, code, **card).json() == {"stored": True}
    tables.make(code, Pick(0, 11))
    row = {"decision": open_ask(code), "row": 4}
    for answer in (card, row, row, card):
        assert send_move(greedy, code, **answer).json() == {"stored": True}
    assert tables.now(code).state.board.rows[3] == (1,)
    assert LoggedMove.objects.filter(source="person").count() == 3
    assert error_of(send_move(greedy, code, **card | {"card": 32})) == (409, "too_late")


def test_a_program_drafts(ada, greedy):
    code = tables.match(ada, greedy, rules={"dealing": "draft", "deals": 1})
    snapshot = tables.play_until(code, lambda state: state.awaited == (1,))
    card = snapshot.view(1).pool[0]
    assert send_move(greedy, code, decision=open_ask(code), card=card).status_code == 200
    assert card in tables.now(code).view(1).hand


def test_each_refused_move_has_its_code(ada, greedy):
    code = tables.match(ada, greedy, hands=HANDS, clock=30)
    move = {"decision": open_ask(code), "card": 32}

    def error(sender=greedy, **changes):
        return error_of(send_move(sender, code, **move | changes))

    assert error(card=11) == (400, "illegal_move")
    for wrong in ({"card": "32"}, {"card": True}, {"card": None}, {"card": 10**30}):
        assert error(**wrong) == (400, "bad_request")
    assert "decision" in send_move(greedy, code, card=32, decision="1").json()["message"]
    assert error(program(ada, "Other")) == (404, "not_found")
    path = move_path(code)
    by_cookie = client_of(ada).post(path, move | {"card": 11}, content_type="application/json")
    assert error_of(by_cookie) == (401, "unauthorized")
    for body in ("{", "[" * 100_000, b"\xff", "[]", ""):
        sent = api_of(greedy).post(path, body, content_type="application/json")
        assert error_of(sent) == (400, "bad_request")
    hosting.set_paused(code, ada.pk, True)
    assert error() == (409, "paused")
    hosting.set_paused(code, ada.pk, False)
    while not tables.now(code).table.seats[1].covered:
        if 0 in (snapshot := tables.now(code)).state.awaited:
            tables.make(code, snapshot.view(0).choices()[0])
        tables.run_out_clock(code)
    assert error(decision=open_ask(code), row=1) == (409, "covered")
    tables.call_off(code)
    assert error(decision=open_ask(code), card=104, row=1) == (409, "not_playing")


def test_the_stream_tells_a_whole_match_from_its_own_seat_alone(site, ada, greedy):
    code = tables.match(ada, greedy, rules={"deals": 2})
    told = []
    with events_of(site, greedy) as events:
        assert next(events) == {"type": "hello", "id": greedy.pk, "name": "Greedy"}
        assert Program.objects.online().exists()
        for event in events:
            told.append(event)
            if event["type"] == "end":
                break
            if event["type"] == "ask":
                request = event["request"]
                assert request == json.loads(json.dumps(request_for(tables.now(code).view(1))))
                answer = {"decision": event["decision"], "card": min(request["hand"] or [1])}
                assert send_move(greedy, code, **answer, row=1).status_code == 200
                while (now := tables.now(code)).state.awaited == (0,):
                    tables.make(code, now.view(0).choices()[0])
    assert [e["type"] for e in told if e["type"] != "ask"] == ["start", "result", "result", "end"]
    results = [event["result"] for event in told if event["type"] == "result"]
    assert [tuple(result["heads"]) for result in results] == list(now.state.scores)
    assert [result["finished"] for result in results] == [False, True]
    assert code not in json.dumps(told)
    assert {event["match"] for event in told} == {now.table.match.slug}
    wait_until(lambda: not Program.objects.online().exists(), "it to be offline")


def test_a_paused_table_asks_again_and_a_rematch_is_a_new_match(site, ada, greedy):
    code = tables.match(ada, greedy, hands=[[11], [32]], clock=300)
    hosting.set_paused(code, ada.pk, True)
    with events_of(site, greedy) as events:
        assert [next(events)["type"] for _event in range(2)] == ["hello", "start"]
        hosting.set_paused(code, ada.pk, False)
        ask = next(events)
        assert ask["deadline"] > f"{timezone.now() + timedelta(minutes=4):%Y-%m-%dT%H:%M}"
        assert 240 < ask["seconds_left"] <= 300
        tables.play_out(code)
        starting.rematch(code, ada.pk)
        following = [next(events) for _event in range(4)]
    assert [event["type"] for event in following] == ["result", "end", "start", "ask"]
    assert following[-1]["match"] != ask["match"]


@pytest.mark.parametrize("code", ["stopped", "turned_off"])
def test_an_open_stream_is_closed_by_a_moderator_or_the_operator(site, greedy, moderator, code):
    with events_of(site, greedy) as events:
        next(events)
        if code == "stopped":
            act(moderator, "bar", Case(greedy), "Rude")
        else:
            set_policy(programs=False)
        assert [event["error"] for event in events] == [code]


def test_open_streams_hold_up_no_page(site):
    programs = [program(owner, f"Prog {owner.name}") for owner in tables.people(10)]
    with ExitStack() as streams:
        for each in programs:
            next(streams.enter_context(events_of(site, each)))
        assert httpx.get(f"{site.url}/rules/").status_code == 200


def test_a_stream_on_one_process_follows_moves_sent_to_another(
    transactional_db, ada, greedy, tmp_path, redis
):
    code = tables.match(ada, greedy, hands=[[11, 12], [32, 33]])
    headers = {"Authorization": f"Bearer {greedy.token}"}
    settings = shared_with_test() | {"REDIS_URL": redis.url}
    with (
        Server(tmp_path, **settings) as first,
        Server(tmp_path, **settings) as second,
        events_of(first, greedy) as events,
    ):
        for event in events:
            if event["type"] == "result":
                break
            if event["type"] == "ask":
                tables.make(code, tables.now(code).view(0).choices()[0])
                answer = {"decision": event["decision"], "card": event["request"]["hand"][0]}
                httpx.post(second.url + move_path(code), json=answer, headers=headers)
    assert event["result"]["finished"]
