"""Nothing is done to a player that they did not choose."""

import pytest
from django.urls import reverse

from accounts.blocks import block
from accounts.models import User
from games.models import Match
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, text
from tests.support.tables import now, people, person
from tests.tables.steps import assert_on_record, look, press
from tests.tables.test_seating import go_offline

pytestmark = pytest.mark.django_db

HANDS = [[11], [31], [51]]
RATED = {"rated": True, "clock": 30, "hints": False}


def names_at(code):
    return [seat.name for seat in now(code).table.seats]


@pytest.fixture
def rated_and_over():
    users = people(3)
    code = tables.match(*users, hands=HANDS, **RATED)
    tables.play_out(code)
    return code, *users


def test_a_rated_rematch_starts_when_the_last_one_asks_for_it(rated_and_over):
    code, ada, ben, cleo = rated_and_over
    for _press in range(2):
        assert "The rematch waits for Ben and Cleo." in press(ada, "rematch", code).text
    assert "Ready for a rematch: Ada" in look(ben, code).text
    press(ben, "rematch", code)
    assert Match.objects.count() == 1
    press(cleo, "rematch", code)
    assert (now(code).table.status, names_at(code)) == ("playing", ["Ada", "Ben", "Cleo"])


def test_a_rated_rematch_waits_for_one_who_agreed_and_went_away(rated_and_over):
    code, ada, ben, cleo = rated_and_over
    press(ben, "rematch", code)
    go_offline(code, ben)
    press(cleo, "leave", code)
    assert "The rematch waits for Ben." in press(ada, "rematch", code).text
    assert 'id="rematch"' in look(ben, code).text
    press(ben, "rematch", code)
    assert (now(code).table.status, names_at(code)) == ("playing", ["Ada", "Ben"])


def test_the_lobby_is_no_way_round_agreeing(rated_and_over):
    code, ada, ben, cleo = rated_and_over
    press(ada, "reopen", code)
    assert reverse("table_ready", args=[code]) in look(ben, code).text
    press(ben, "ready", code)
    assert "Not yet: Cleo." in press(ada, "start", code).text
    press(cleo, "ready", code)
    press(ada, "start", code)
    assert now(code).table.status == "playing"


def test_a_first_rated_match_waits_for_one_who_is_away():
    ada, ben = people(2)
    code = tables.lobby(ada, ben, **RATED)
    go_offline(code, ben)
    assert press(ada, "start", code).status_code == 409
    look(ben, code)
    assert press(ada, "start", code).status_code == 200


@pytest.mark.parametrize("blocks_back", [False, True])
@pytest.mark.parametrize("spectators", [True, False])
def test_newcomers_who_block_a_player_lose_their_own_seats_and_all_are_told(
    spectators, blocks_back
):
    ada, ben, cleo, dev = people(4)
    code = tables.lobby(ada, ben, cleo, dev, spectators=spectators)
    for newcomer in (cleo, dev):
        block(newcomer, ben)
        if blocks_back:
            block(ben, newcomer)
    assert "a block or a sanction: Cleo, Dev." in press(ada, "start", code).text
    assert names_at(code) == ["Ada", "Ben"]
    assert "You have lost your seat: you or someone here has blocked" in text(look(cleo, code))


def test_standing_in_for_the_host_wins_no_block():
    ada, ben, cleo = people(3)
    code = tables.lobby(ada, ben, cleo)
    for user in (ada, ben):
        go_offline(code, user)
    block(cleo, ben)
    press(cleo, "start", code)
    assert names_at(code) == ["Ada", "Ben"]


def test_a_stand_in_can_start_but_has_no_say_over_people_or_options():
    ada, stranger, friend = people(3)
    code = tables.lobby(ada, stranger, friend, listed=True, size=4)
    go_offline(code, ada)
    seat_id = now(code).table.seats[2].id
    assert f'id="remove-{seat_id}"' not in look(stranger, code).text
    for verb, *arguments in [("remove", seat_id), ("lock",), ("options",), ("readmit", 1)]:
        assert "You only stand in" in press(stranger, verb, code, *arguments).text
    assert press(stranger, "start", code).status_code == 200
    assert names_at(code) == ["Ada", "Ben", "Cleo"]


def test_whoever_leaves_and_comes_back_keeps_the_evening_s_wins():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS[:2])
    tables.play_out(code)
    before = now(code).table.seats[1]
    press(ben, "leave", code)
    press(ada, "reopen", code)
    press(ben, "join", code)
    seat = now(code).table.seat_of(ben.pk)
    assert (seat.matches, seat.wins, seat.heads) == (1, 1, before.heads)


def test_a_lone_host_who_leaves_a_finished_table_can_return_for_a_rematch():
    (ada,) = people(1)
    code = tables.match(ada, "easy", hands=HANDS[:2])
    tables.play_out(code)
    for verb in ("leave", "return", "rematch"):
        press(ada, verb, code)
    assert now(code).table.status == "playing"


def test_the_home_page_leads_back_to_finished_tables_with_company_and_to_the_latest():
    ada, ben = people(2)
    codes = [tables.match(ada, other, hands=HANDS[:2]) for other in (ben, "easy", "easy")]
    for code in codes:
        tables.play_out(code)
    home = client_of(ada).get("/").text
    assert [f"/t/{code}/" in home for code in codes] == [True, False, True]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_guest_who_logs_in_to_an_opponent_s_account_keeps_their_name_in_that_match(is_over):
    ada, guest = User.objects.create_user("Ada", password=PASSWORD), person("Kim", guest=True)
    code = tables.match(guest, ada, hands=HANDS[:2])
    if is_over:
        tables.play_out(code)
    log_in(client_of(guest), "Ada")
    tables.play_out(code)
    assert (names_at(code), now(code).table.host_id) == (["Kim", "Ada"], ada.pk)
    assert assert_on_record(code, ada)["seats"] == ["Kim", "Ada"]
