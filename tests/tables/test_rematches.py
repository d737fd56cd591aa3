"""What a rematch keeps, and who is part of it."""

from dataclasses import replace

import pytest
from django.urls import reverse

from accounts import sanctions
from games.engine import Pick
from games.models import Match, Seat
from games.tables.hosting import change_options
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import now, people
from tests.tables.steps import assert_on_record, look, moderate, press

pytestmark = pytest.mark.django_db

HANDS = [[11], [31], [51]]
RATED = {"rated": True, "clock": 30, "hints": False}


@pytest.mark.parametrize(
    "rules",
    [
        {"deck": "trimmed", "hands": "open", "heads_55": 5},
        {"dealing": "draft"},
        {"ends": "both", "practice_deal": True},
        {"fan_card": "even-odd"},
        {"fan_card": "mountain"},
        {"fan_card": "jumping-cow"},
        {"fan_card": "flip"},
        {"coop": "buffalo"},
    ],
    ids=str,
)
def test_a_rematch_of_a_variant_starts_as_the_first_match_did(rules):
    (ada,) = people(1)
    code = tables.match(ada, "easy", rules={"deals": 1} | rules, clock=15, tracker=True)
    first = now(code)
    tables.play_out(code)
    assert_on_record(code, ada)
    frame = press(ada, "rematch", code).text
    again = now(code)
    assert again.table.options == first.table.options
    assert again.table.deadline is not None
    assert again.state.rules == first.state.rules
    assert (again.state.scores, again.state.story) == ((), None)
    assert len(again.state.specials) == len(first.state.specials)
    assert len(again.state.board.markers) == len(first.state.board.markers)
    assert f'data-asks="{first.state.phase}"' in frame
    assert f'data-decision="{again.decision}"' in frame
    assert 'id="results"' not in frame


@pytest.mark.parametrize("verb", ["rematch", "reopen"])
def test_a_host_who_may_not_play_on_is_told_why_and_keeps_the_seat(verb):
    ada, ben, cleo = people(3)
    code = tables.match(ada, ben, cleo, hands=HANDS, **RATED)
    tables.play_out(code)
    sanctions.impose(None, ada, "timeout", "Left")
    assert "suspended from rated matches" in press(ada, verb, code).text
    assert (now(code).table.status, len(now(code).table.seats)) == ("finished", 3)


@pytest.mark.parametrize("verb", ["rematch", "reopen"])
def test_a_host_who_loses_the_seat_passes_on_the_role(verb):
    ada, ben, cleo = people(3)
    code = tables.match(ada, ben, cleo, hands=HANDS, **RATED)
    tables.play_out(code)
    sanctions.impose(None, ada, "timeout", "Left")
    Seat.objects.filter(user=ada).update(online=False)
    press(cleo, "ready", code)
    assert press(ben, verb, code).status_code == 200
    table = now(code).table
    assert ([seat.name for seat in table.seats], table.host_id) == (["Ben", "Cleo"], ben.pk)


def test_a_rematch_forgives_time_outs_and_ends_cover():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]], clock=15)
    for card in (11, 12):
        tables.make(code, Pick(0, card))
        tables.run_out_clock(code)
    assert now(code).table.seats[1].covered
    press(ada, "rematch", code)
    seat = now(code).table.seats[1]
    assert (seat.covered, seat.timeouts) == (False, 0)


def test_whoever_comes_back_to_a_deserted_table_becomes_its_host():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS[:2])
    for user in (ben, ada):
        press(user, "leave", code)
    press(ben, "return", code)
    assert now(code).table.host_id == ben.pk


def test_a_block_lets_the_match_finish_and_parts_the_two_afterwards():
    ada, ben, cleo = people(3)
    code = tables.match(ada, ben, cleo, hands=HANDS)
    press(cleo, "chat", code, text="Boo")
    client_of(ben).post(reverse("accounts:block", args=[cleo.pk]))
    assert ["Boo" in look(user, code).text for user in (ada, ben)] == [True, False]
    assert not any(seat.covered for seat in now(code).table.seats)
    tables.play_out(code)
    press(ada, "rematch", code)
    assert [seat.name for seat in now(code).table.seats] == ["Ada", "Ben"]


def test_whoever_blocks_the_whole_table_is_the_one_to_go():
    ada, ben, *others = people(4)
    code = tables.lobby(ada, ben, *others)
    for other in others:
        client_of(ben).post(reverse("accounts:block", args=[other.pk]))
    press(ada, "start", code)
    assert [seat.name for seat in now(code).table.seats] == ["Ada", "Cleo", "Dev"]


def test_a_table_that_goes_public_leaves_its_chat_behind():
    ada, ben = people(2)
    code = tables.lobby(ada, ben, listed=False)
    press(ben, "chat", code, text="Between us")
    options = now(code).table.options
    assert len(change_options(code, ada.pk, replace(options, size=5)).table.chat) == 1
    assert not change_options(code, ada.pk, replace(options, listed=True)).table.chat


def test_a_running_match_cannot_be_voided_and_an_earlier_one_can_beside_it():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS[:2], **RATED)
    earlier = tables.play_out(code)
    for user in (ada, ben):
        press(user, "rematch", code)
    running = Match.objects.latest("pk")
    for match in (running, earlier):
        moderate(match, "void_match")
    assert list(Match.objects.order_by("pk").values_list("voided", flat=True)) == [True, False]
    assert tables.play_out(code).rated
    ada.rating.refresh_from_db()
    assert ada.rating.matches == 1
