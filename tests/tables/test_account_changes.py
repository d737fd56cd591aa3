"""A change of account in mid-match. These commit, so that tables are remembered as on a server."""

import pytest
from django.urls import reverse

from accounts.models import User
from games.engine import Pick
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, sign_up
from tests.support.tables import make, now, person
from tests.tables.steps import answer, assert_on_record, look, moderate, press, table_at

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ada():
    return person("Ada")


@pytest.fixture
def guest():
    return person("Visitor", guest=True)


@pytest.fixture
def ben():
    return User.objects.create_user("Ben", password=PASSWORD)


def test_a_guest_who_signs_up_plays_on_under_the_new_name(ada, guest):
    code = table_at("row", ada, guest)
    client = client_of(guest)
    sign_up(client, "Benedikt")
    seat = now(code).table.seats[1]
    assert (seat.name, seat.is_guest) == ("Benedikt", False)
    client.post(reverse("table_move", args=[code]), answer(code, 1))
    assert now(code).state.turn_number == 2


def test_a_guest_who_logs_in_keeps_the_card_locked_in_and_what_they_said(ada, guest, ben):
    code = table_at("card", ada, guest)
    press(ada, "move", code, decision=str(now(code).decision), move="take-back")
    make(code, Pick(1, 31))
    press(guest, "chat", code, text="Hello")
    log_in(client_of(guest), "Ben")
    assert 'data-pick="31"' in look(ben, code).text
    assert [(line.author_id, line.name) for line in now(code).table.chat] == [(ben.pk, "Ben")]
    tables.play_out(code)
    assert assert_on_record(code, ben)["seats"] == ["Ada", "Ben"]


@pytest.mark.parametrize("sanction", ["bar", "ban"])
def test_a_guest_s_seat_does_not_get_an_account_round_its_sanction(ada, guest, ben, sanction):
    code = table_at("row", ada, guest)
    moderate(ben, sanction)
    log_in(client_of(guest), "Ben")
    press(ben, "move", code, **answer(code, 1))
    assert now(code).state.phase == "row"


def test_a_barred_guest_who_logs_in_loses_the_account_s_seats_too(ada, guest, ben):
    code = table_at("row", ada, ben)
    moderate(guest, "bar")
    log_in(client_of(guest), "Ben")
    assert now(code).table.seats[1].covered


def test_a_host_who_deletes_their_account_in_a_pause_leaves_someone_to_resume(ada, guest):
    code = table_at("row", guest, ada)
    press(guest, "pause", code)
    client_of(guest).post(reverse("delete_account"))
    press(ada, "resume", code)
    assert tables.play_out(code).status == "finished"
