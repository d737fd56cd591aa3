"""Rearrange the cards that a viewer cannot see, and nothing that they receive changes.

A socket's frames are drawn by the same renderer as a polled frame, from the same snapshot.
"""

import re
from dataclasses import replace
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from games.engine import Pick
from games.engine.moves import KINDS
from games.models import Match, codec
from games.tables.snapshots import forget
from tests.support import tables
from tests.support.engine import rearranged
from tests.support.people import client_of
from tests.support.tables import now, people

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]

CHANGES_BY_ITSELF = re.compile(r'data-now="\d+"|\b[A-Za-z0-9]{64}\b')


def received(client, code, *, screen):
    def address(name):
        return reverse(name, args=[code])

    responses = [
        client.get(address("table_screen" if screen else "table")),
        client.get(address("table_frame"), {"screen": ""} if screen else {}),
    ]
    assert [response.status_code for response in responses] == [200, 200]
    if not screen:
        hint = {"decision": str(now(code).decision)}
        responses.append(client.post(address("table_hint"), hint, headers={"HX-Request": "true"}))
        responses += [client.get(reverse("home")), client.get(address("table_tracker"))]
        responses += [client.get(reverse("table_special", args=[code, kind])) for kind in KINDS]
    return [CHANGES_BY_ITSELF.sub("", response.text) for response in responses]


def put_in_place(code, state):
    Match.objects.update(state=codec.encode(state))
    forget(code)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"deck": "trimmed", "ends": "both"},
        {"hands": "open", "fan_card": "flip"},
        {"coop": "buffalo", "hands": "open"},
    ],
    ids=str,
)
@pytest.mark.parametrize("moment", ["others have picked", "cards are being placed"])
def test_no_viewer_receives_a_hidden_card(rules, moment):
    *others, viewer = people(3)
    code = tables.match(*others, viewer, rules=rules, tracker=True)
    reached = {
        "others have picked": lambda state: state.turn_number > 6 and len(state.picks) == 2,
        "cards are being placed": lambda state: state.turn_number > 1 and state.queue,
    }[moment]
    while (state := tables.play_until(code, reached).state).phase == "over":
        Match.objects.all().delete()
        code = tables.match(*others, viewer, rules=rules, tracker=True)

    for client, seat, screen in [
        (client_of(viewer), 2, False),
        (client_of(viewer), None, True),
        (Client(), None, False),
    ]:
        put_in_place(code, state)
        truth = received(client, code, screen=screen)
        other = rearranged(state, seat, Random(1))
        put_in_place(code, other)
        assert received(client, code, screen=screen) == truth


def test_a_big_screen_keeps_the_pick_of_whoever_is_logged_in_on_it_secret():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]])
    client, state = client_of(ada), tables.make(code, Pick(0, 11)).state
    truth = received(client, code, screen=True)
    put_in_place(code, replace(state, picks=(Pick(0, 12),)))
    assert received(client, code, screen=True) == truth


def test_the_comparison_would_notice_a_leak():
    ada, ben = people(2)
    code = tables.match(ada, ben, hints=False)
    client = client_of(ada)
    truth = received(client, code, screen=False)
    put_in_place(code, rearranged(now(code).state, 1, Random(1)))
    assert received(client, code, screen=False) != truth
