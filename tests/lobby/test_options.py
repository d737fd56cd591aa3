"""The host changes a table's options in its lobby."""

from dataclasses import replace

import pytest

from games.engine import Rules
from games.lobby.presets import PRESETS
from games.tables import seating, starting
from tests.support.tables import client_of, lobby, match, now, people, play_out

pytestmark = pytest.mark.django_db(transaction=True)


def change(user, code, **fields):
    """Send the form as the page shows it, but for `fields`."""
    client, address = client_of(user), f"/t/{code}/options/"
    shown = {field.name: field.value() for field in client.get(address).context["form"]}
    sent = {name: value for name, value in (shown | fields).items() if value not in (None, False)}
    return client.post(address, sent)


@pytest.mark.parametrize(
    "rules",
    [
        *(preset.rules.options() for preset in PRESETS.values()),
        {"deals": 3, "target": 30, "stop": "at-once", "fan_card": "flip", "heads_55": 5},
    ],
)
def test_another_seat_changes_nothing_else(rules):
    ada, ben, cleo = people(3)
    terms = {"clock": 45, "hints": False, "tracker": True, "spectators": False, "chat": "phrases"}
    code = lobby(ada, ben, rules=rules, **terms)
    before = now(code).table.options
    assert change(ada, code, size=3).url == f"/t/{code}/"
    assert seating.join(code, cleo).table.options == replace(before, size=3)


def test_the_next_match_has_the_new_rules_and_the_last_keeps_its_own():
    ada, ben = people(2)
    code = match(ada, ben, hands=[[11], [31]])
    first = play_out(code)
    starting.reopen_lobby(code, ada.pk)
    change(ada, code, preset="both-ends", clock=30)
    second = starting.start_match(code, ada.pk)
    first.refresh_from_db()
    assert (second.state.rules, first.rules) == (Rules(ends="both"), {"deals": 1})
    assert second.table.deadline
    assert [seat.matches for seat in second.table.seats] == [1, 1]


def test_bots_do_not_overfill_a_table_that_was_made_smaller():
    ada, ben, cleo, dev = people(4)
    code = lobby(ada, ben, cleo, dev)
    for leaver in (ben, cleo):
        seating.leave(code, leaver.pk)
    change(ada, code, size=3)
    seating.add_bots(code, ada.pk, "easy", fill=True)
    seats = starting.start_match(code, ada.pk).table.seats
    assert [(seat.position, seat.name) for seat in seats] == [(0, "Ada"), (1, "Bibi"), (2, "Dev")]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"size": 6}, "7 seats are taken"),
        ({"preset": "draft"}, "A draft is for 2 to 6 seats"),
        ({"rated": True, "hints": False, "clock": 30}, "Only a new table can be rated"),
    ],
)
def test_options_that_do_not_suit_the_table_are_refused(fields, reason):
    players = people(7)
    code = lobby(*players)
    before = now(code).table.options
    response = change(players[0], code, **fields)
    assert (response.status_code in (400, 409), reason in response.text) == (True, True)
    assert now(code).table.options == before


def test_a_rated_or_started_table_keeps_its_options():
    ada, ben = people(2)
    host = client_of(ada)
    for code, reason in [
        (lobby(ada, ben, rated=True, clock=30, hints=False), "keeps its options"),
        (match(ada, ben), "already started"),
    ]:
        assert "/options/" not in host.get(f"/t/{code}/").text
        assert reason in host.post(f"/t/{code}/options/", {"preset": "quick", "size": 4}).text
        assert now(code).table.options.size == 2
