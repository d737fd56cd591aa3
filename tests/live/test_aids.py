"""The hint and the tracker, through their addresses."""

import json
import re

import pytest
from django.urls import reverse

from games.engine import Pick
from tests.support import tables
from tests.support.people import client_of, text
from tests.support.tables import make, now, people

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]

ROWS = [[10], [30, 33, 35, 40, 44], [60], [80]]
HANDS = [[11, 45], [12, 61]]


def ask(user, code):
    fields = {"decision": str(now(code).decision)}
    return client_of(user).post(reverse("table_hint", args=[code]), fields)


def test_a_hint_is_the_same_for_the_same_position_and_the_record_notes_it():
    ada, ben = people(2)
    code = tables.match(ada, ben, rows=ROWS, hands=HANDS)
    first = text(ask(ada, code))
    assert "11 goes to row 1, which has room for 4 more cards. The risk" in first
    make(code, Pick(1, 61))
    assert text(ask(ada, code)) == first
    match = tables.play_out(code)
    record = json.loads(client_of(ada).get(reverse("match_record", args=[match.slug])).content)
    assert ["hint" in json.dumps(turn) for turn in record["deals"][0]["turns"]] == [True, False]


def test_while_the_search_compiles_a_hint_is_a_rule_of_thumb(monkeypatch):
    monkeypatch.setattr("games.live.aids.is_compiling", lambda: True)
    ada, ben = people(2)
    code = tables.match(ada, ben, rows=ROWS, hands=[[11, 45], [2, 61]])
    hint = ask(ada, code)
    assert "room for 4 more cards. This is a rule of thumb" in text(hint)
    assert 'data-best="11"' in hint.text
    assert "Compare every choice" not in hint.text
    make(code, Pick(0, 11))
    make(code, Pick(1, 2))
    assert "Take row 1: it has 3 heads, and no row has fewer. This is" in text(ask(ben, code))
    draft = tables.match(ada, ben, rules={"dealing": "draft"})
    drafter = (ada, ben)[now(draft).state.awaited[0]]
    assert "Take 24, the highest card on offer." in text(ask(drafter, draft))


def test_a_hint_needs_the_option_and_a_decision():
    ada, ben = people(2)
    assert "turned off" in text(ask(ada, tables.match(ada, ben, hints=False)))
    code = tables.match(ada, ben, hands=HANDS)
    make(code, Pick(0, 11))
    assert "nothing for you to decide" in text(ask(ada, code))


def test_the_tracker_tells_seen_from_unseen_and_is_an_option():
    ada, ben = people(2)
    code = tables.match(ada, ben, rows=ROWS, hands=HANDS, tracker=True)
    make(code, Pick(0, 45))
    make(code, Pick(1, 61))
    page = client_of(ada).get(reverse("table_tracker", args=[code])).text
    kinds = {
        int(card): kind for kind, card in re.findall(r'<i class="(\w+)">(\d+)</i>(?=<i)', page)
    }
    assert [kinds[card] for card in (11, 45, 33, 12)] == ["own", "row", "seen", "unseen"]
    without = reverse("table_tracker", args=[tables.match(ada, ben)])
    assert client_of(ada).get(without).status_code == 403
