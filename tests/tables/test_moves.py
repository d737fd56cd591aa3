"""Moves as a page posts them."""

import pytest
from django.urls import reverse

from games.engine import Pick, TakeRow, apply, new_match
from games.models import LoggedMove, Match
from games.tables.moves import TAKE_BACKS_A_TURN, submit_bot_moves
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import make, now, people

pytestmark = pytest.mark.django_db

HANDS = [[3, 11, 31], [12, 32, 52]]


def post(user, code, decision=None, **fields):
    fields = {"decision": decision or str(now(code).decision), "move": "pick"} | fields
    return client_of(user).post(
        reverse("table_move", args=[code]), fields, headers={"HX-Request": "true"}
    )


@pytest.fixture
def duel():
    ada, ben = people(2)
    return tables.match(ada, ben, hands=HANDS), ada, ben


def test_one_lock_in_leaves_the_others_free_to_play():
    five = people(5)
    code = tables.match(*five)
    decision = str(now(code).decision)
    hands = now(code).state.hands
    for seat, user in enumerate(five):
        assert now(code).state.awaited == tuple(range(seat, 5))
        assert post(user, code, decision, card=hands[seat][-1]).status_code == 200
    assert now(code).state.turns[0].cards == tuple(hand[-1] for hand in hands)


def test_a_card_can_be_taken_back_until_the_reveal(duel):
    code, ada, ben = duel
    decision = str(now(code).decision)
    post(ada, code, card=11)
    post(ada, code, move="take-back")
    post(ada, code, card=31)
    post(ben, code, card=52)
    assert post(ada, code, decision, move="take-back").status_code == 409
    assert now(code).state.hands == ((3, 11), (12, 32))


def test_a_second_card_does_not_replace_the_one_locked_in(duel):
    code, ada, _ben = duel
    post(ada, code, card=11)
    assert "You have locked in 11" in post(ada, code, card=31).text
    assert now(code).state.picks == (Pick(0, 11),)


def test_a_repeat_succeeds_and_changes_nothing_even_after_the_reveal(duel):
    code, ada, ben = duel
    decision = str(now(code).decision)
    for user, card in [(ada, 11), (ada, 11), (ben, 12), (ben, 12), (ada, 11)]:
        assert post(user, code, decision, card=card).status_code == 200
    assert LoggedMove.objects.filter(kind="pick").count() == 2


def test_a_late_card_never_lands_in_the_next_turn(duel):
    code, ada, ben = duel
    decision = str(now(code).decision)
    post(ada, code, card=11)
    post(ben, code, card=12)
    response = post(ada, code, decision, card=31)
    assert (response.status_code, "Too late" in response.text) == (409, True)
    assert now(code).state.picks == ()


def test_a_late_card_never_lands_in_the_rematch():
    ada, ben = people(2)
    code = tables.match(ada, ben)
    first_decision = str(now(code).decision)
    tables.play_out(code)
    client_of(ada).post(reverse("table_rematch", args=[code]))
    assert post(ada, code, first_decision, card=now(code).state.hands[0][0]).status_code == 409


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"card": 12}, "Card 12 is not in your hand"),
        ({"card": "-1"}, "Card -1 is not in your hand"),
        ({"card": "9" * 5000}, "Choose a card first"),
        ({"card": "1\x001"}, "Choose a card first"),
        ({}, "Choose a card first"),
        ({"card": 11, "flipped": "on"}, "only with the Flip fan card"),
        ({"move": "take-row", "row": 1}, "everyone is picking a card"),
        ({"move": "place-all"}, "everyone is picking a card"),
        ({"move": "deal"}, "no such move"),
        ({"card": 11, "decision": "soon"}, "must name the decision"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(duel, fields, cause):
    code, ada, _ben = duel
    before = now(code)
    response = post(ada, code, **fields)
    assert response.status_code == 400
    assert cause in response.text
    assert now(code) == before


def test_only_a_player_can_move(duel):
    code, _ada, _ben = duel
    response = post(tables.person("Onlooker"), code, card=11)
    assert (response.status_code, "no seat" in response.text) == (403, True)


def test_the_row_is_chosen_by_the_card_s_owner_from_the_four(duel):
    code, ada, ben = duel
    post(ada, code, card=3)
    post(ben, code, card=12)
    assert "another player" in post(ben, code, move="take-row", row=1).text
    for row in (0, 5):
        assert "row from 1 to 4" in post(ada, code, move="take-row", row=row).text
    assert post(ada, code, move="take-row", row=" 4 ").status_code == 200
    assert now(code).state.board.rows == ((10, 12), (30,), (50,), (3,))


def test_taking_back_has_a_limit(duel):
    code, ada, _ben = duel
    for _ in range(TAKE_BACKS_A_TURN + 1):
        post(ada, code, card=11)
        response = post(ada, code, move="take-back")
    assert response.status_code == 429
    assert now(code).state.picks == (Pick(0, 11),)


def test_a_bot_s_move_that_was_overtaken_is_dropped():
    (ada,) = people(1)
    code = tables.match(ada, "easy", hands=HANDS)
    decision = now(code).decision
    submit_bot_moves(code, decision, [Pick(1, 12), Pick(0, 3)])
    submit_bot_moves(code, decision, [Pick(1, 32)])
    make(code, Pick(0, 11))
    submit_bot_moves(code, decision, [Pick(1, 52)])
    assert (now(code).state.turns[0].cards, now(code).state.picks) == ((11, 12), ())


def test_the_log_replays_to_the_stored_state_and_result():
    code = tables.match(*people(2), "random", rules={"target": 20})
    match = tables.play_out(code)
    state = new_match(now(code).state.rules, 3)
    for entry in match.log.order_by("sequence"):
        state = apply(state, entry.move)
    view = now(code).view(None)
    assert (state, match.status) == (now(code).state, Match.Status.FINISHED)
    assert list(match.players.values_list("heads", "place")) == list(
        zip(view.totals, view.places, strict=True)
    )


def test_equal_totals_share_a_place_everywhere():
    code = tables.match(*people(3), hands=[[11], [31], [2]])
    for move in (Pick(0, 11), Pick(1, 31), Pick(2, 2), TakeRow(2, 3)):
        make(code, move)
    assert list(Match.objects.get().players.values_list("place", flat=True)) == [1, 1, 3]
    assert [(seat.wins, seat.heads) for seat in now(code).table.seats] == [(1, 0), (1, 0), (0, 3)]
