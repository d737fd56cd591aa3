"""Whatever can interrupt a match, at every kind of decision."""

import json

import pytest
from django.urls import reverse

from games.models import LoggedMove, Match, Player, Table
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import now, person, run_out_clock
from tests.tables.steps import (
    DECISIONS,
    answer,
    assert_on_record,
    let_bots_cover,
    look,
    moderate,
    press,
    table_at,
)

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("decision", DECISIONS)]


@pytest.fixture
def ada():
    return person("Ada")


@pytest.fixture
def ben():
    return person("Ben", guest=True)


def test_the_clock_makes_the_move_and_the_record_says_so(decision, ada, ben):
    code = table_at(decision, ada, ben, clock=15)
    before, late = now(code), answer(code, 1)
    after = run_out_clock(code)
    assert after.decision != before.decision
    assert after.table.deadline is not None
    assert LoggedMove.objects.filter(source="timeout").count() == 1
    assert [seat.timeouts for seat in after.table.seats] == [0, int(decision != "team")]
    press(ben, "move", code, **late)
    assert now(code).state == after.state
    tables.play_out(code)
    assert '"by": "timeout"' in json.dumps(assert_on_record(code, ben))


def test_a_pause_holds_the_decision_and_its_clock(decision, ada, ben):
    code = table_at(decision, ada, ben, clock=15)
    state = now(code).state
    press(ada, "pause", code)
    assert 'data-asks="paused"' in look(ben, code).text
    assert "The match is paused" in press(ben, "move", code, **answer(code, 1)).text
    assert (now(code).state, now(code).table.deadline) == (state, None)
    press(ada, "resume", code)
    assert now(code).table.deadline is not None
    assert f'data-asks="{state.phase}"' in look(ben, code).text
    assert press(ben, "move", code, **answer(code, 1)).status_code == 200
    assert now(code).state.decision > state.decision


def test_a_banned_player_is_covered_to_the_end(decision, ada, ben):
    code = table_at(decision, ada, ben)
    before = now(code).decision
    moderate(ben, "ban")
    assert press(ben, "move", code, **answer(code, 1)).status_code in (403, 409)
    assert press(ben, "return", code).status_code == 403
    assert (now(code).decision, now(code).table.seats[1].covered) == (before, True)
    let_bots_cover(code)
    assert (now(code).decision == before) == (decision == "team")  # which is Ada's to make
    tables.play_out(code)
    assert assert_on_record(code, ada)["abandoned_by"] == [2]


def test_a_deleted_player_is_covered_and_leaves_no_name(decision, ada, ben):
    code = table_at(decision, ada, ben)
    client_of(ben).post(reverse("delete_account"))
    assert "Deleted player" in look(ada, code).text
    let_bots_cover(code)
    tables.play_out(code)
    assert assert_on_record(code, ada)["seats"][:2] == ["Ada", "Deleted player"]
    press(ada, "rematch", code)
    assert [seat.name for seat in now(code).table.seats] == ["Ada"]


def test_a_table_closed_in_mid_decision_leaves_a_legal_record(decision, ada, ben):
    code = table_at(decision, ada, ben, clock=15)
    move = answer(code, 1)
    moderate(Table.objects.get(), "close_table")
    assert "This table is closed" in press(ben, "move", code, **move).text
    assert look(ben, code).status_code == 200
    assert (Match.objects.get().status, now(code).table.deadline) == ("abandoned", None)
    assert not Player.objects.filter(abandoned=True).exists()
    assert_on_record(code, ben)
