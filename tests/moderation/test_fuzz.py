"""Damaged input gets a refusal from each parser, never a traceback.

Each case starts as something legal, so that the damage reaches past the first check.
NIMMT_TEST_FUZZ multiplies the number of cases, for a longer hunt.
"""

import json
import os
import re
from collections import Counter
from copy import deepcopy
from dataclasses import asdict
from random import Random

import pytest

from accounts.errors import Refusal
from games import bots
from games.engine import EngineError, view_for
from games.engine.record import (
    answer_for,
    move_from_answer,
    parse_json,
    read_record,
    request_for,
    view_from_request,
    write_record,
)
from games.live.messages import parse_decision, parse_move, parse_socket_message
from games.tables import log
from games.tables.moves import submit_move
from tests.support import tables
from tests.support.engine import legal_rules, random_match, random_move, seat_counts

EFFORT = int(os.environ.get("NIMMT_TEST_FUZZ", "1"))
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 4, 5, 11, 55, 104, 105, 2**63, -(10**99), 1.5, 1e308),
    *(float("nan"), "", " ", "7", "²", "٣", "\x00", "\ud800", "%(n)s", "{0}", "x" * 300),
    *([], [[]], [None], [1, 1], [[1], [2]], list(range(200)), {}, {"": {}}, {"card": []}),
]
ODD_BYTES = [b"\xff", b"\x00", b"\xef\xbb\xbf", b'"', b"\\", b"\\ud800", b"[" * 3000, b"9" * 5000]


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def damaged(legal, random):
    """The bytes of `legal`, with one to three values or some bytes changed."""
    value = deepcopy(legal)
    if random.random() < 0.2:
        data = json.dumps(value).encode()
        start = random.randrange(len(data))
        return data[:start] + random.choice(ODD_BYTES) + data[start + random.choice([0, 1, 9999]) :]
    for _ in range(random.choice([1, 1, 2, 3])):
        everywhere = list(places(value)) or [({0: 0}, 0)]
        # Cards far outnumber keys, so half of the damage is aimed at keys.
        named = [place for place in everywhere if isinstance(place[1], str)] or everywhere
        container, key = random.choice(random.choice([everywhere, named]))
        donor, donor_key = random.choice(everywhere)
        match random.randrange(4):
            case 0:
                del container[key]
            case 1:
                container[key] = deepcopy(donor[donor_key])
            case _:
                container[key] = deepcopy(random.choice(ODD_VALUES))
    return json.dumps(value).encode()


def attempt(parse, data, outcomes):
    try:
        parse(data)
    except (EngineError, Refusal) as refusal:
        assert str(refusal).strip() and str(refusal).isprintable(), data
        outcomes[re.sub(r"\d+", "N", str(refusal))] += 1
    except Exception as error:
        error.add_note(f"The input was {data!r}")
        raise
    else:
        outcomes["accepted"] += 1


def matches(count, random):
    """One deal each under a spread of the rules: (rules, seats, [(move, state after it)])."""
    every_mix = list(legal_rules(deals=1))
    team_games = [rules for rules in every_mix if rules.coop]
    for number in range(count):
        rules = random.choice(every_mix if number % 4 else team_games)
        seats = random.choice(seat_counts(rules)[:3])
        yield rules, seats, list(random_match(rules, seats, random))


def test_the_record_parser():
    random, outcomes = Random(1), Counter()
    for rules, seats, steps in matches(20 * EFFORT, random):
        record = write_record(rules, list("ABCD"[:seats]), [move for move, _state in steps])
        for _ in range(30):
            attempt(read_record, damaged(record, random), outcomes)
    assert outcomes["accepted"] and len(outcomes) > 25


def test_the_bot_protocols_parsers():
    random, outcomes = Random(2), Counter()

    def answer(line):
        answer_for(bots.choose("easy", view_from_request(parse_json(line)), seed=0))

    for _rules, _seats, steps in matches(20 * EFFORT, random):
        asking = [state for _move, state in steps if state.awaited]
        for state in random.choices(asking, k=30):
            view = view_for(state, state.awaited[0])
            attempt(answer, damaged(request_for(view), random), outcomes)
            reply = damaged(answer_for(random.choice(view.choices())), random)
            attempt(lambda line, v=view: move_from_answer(v, parse_json(line)), reply, outcomes)
    assert outcomes["accepted"] and len(outcomes) > 25


def as_sent(move, decision):
    fields = {key: value for key, value in asdict(move).items() if value is not None}
    if "row" in fields:
        fields["row"] += 1
    return {"type": "move", "ref": 1, "decision": str(decision), "move": move.kind, **fields}


@pytest.mark.parametrize(
    "rules", [{"deals": 1}, {"deals": 1, "dealing": "draft"}, {"coop": "buffalo"}]
)
def test_the_socket_parser_and_the_action_behind_it(rules, ada, pest, monkeypatch):
    random, outcomes = Random(3), Counter()
    monkeypatch.setattr(log, "dealer", random)

    def receive(data):
        message = parse_socket_message(data.decode(errors="replace"))
        submit_move(code, sender, parse_decision(message), parse_move(message))

    code = tables.match(ada, pest, rules=rules)
    for _ in range(100 * EFFORT):
        if not (snapshot := tables.now(code)).table.is_running:
            code = tables.match(ada, pest, rules=rules)
            continue
        move = random_move(snapshot.state, random)
        sender = snapshot.table.seats[move.seat].user_id
        attempt(receive, damaged(as_sent(move, snapshot.decision), random), outcomes)
    assert outcomes["accepted"] and len(outcomes) > 5
