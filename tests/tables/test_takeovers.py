"""A spectator takes a bot's seat."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Block
from games.engine.record import read_record
from games.history.past import PastMatch
from games.history.statistics import rivalries, tallies
from games.history.timeline import Timeline
from games.tables import hosting, starting
from games.tables.account_changes import unseat_everywhere
from tests.support.people import client_of, text, who
from tests.support.tables import match, now, people, play_out, play_until
from tests.tables.steps import assert_on_record, look, press

pytestmark = pytest.mark.django_db

HANDS = [[11, 12], [3, 32]]


def with_a_bot(host, deals=2, **options):
    code = match(host, "easy", hands=HANDS, rules={"deals": deals}, **{"takeovers": True} | options)
    return code, now(code).table.seats[1].id


def second_deal(code):
    return play_until(code, lambda state: state.deal_number == 2)


def test_the_seat_changes_hands_at_the_next_deal_and_the_bots_moves_stay_its_own():
    ada, ben = people(2)
    code, seat = with_a_bot(ada)
    assert "Take the seat" in text(look(ben, code))
    press(ben, "claim", code, seat=seat)
    assert "Ben will take over from Bibi" in text(look(ada, code))
    waiting = text(look(ben, code))
    assert "you take over from Bibi" in waiting and 'data-seat="' not in waiting
    assert second_deal(code).table.seats[1].user_id == ben.pk
    assert 'data-seat="2"' in text(look(ben, code))
    assert [notice.kind for notice in ben.notices.all()] == ["ready"]

    played = play_out(code)
    past, client = PastMatch(played), client_of(ben)
    record = assert_on_record(code, ben)
    assert (record["played_by"], record["first_deals"]) == (["person", "person"], [1, 2])
    read = read_record(client.get(reverse("match_record", args=[played.slug])).content)
    by_the_bot = [entry.move for entry in played.log.filter(source="bot").order_by("sequence")]
    assert [read.moves[at] for at in sorted(read.covered)] == by_the_bot != []
    assert {moment.address[0] for moment in Timeline(past) if moment.stood_in_for} == {1}
    page = text(client.get(played.get_absolute_url()))
    assert f"Ben took a bot’s seat at deal 2, with its {past.final.scores[0][1]} head" in page
    assert "Took a bot’s seat" in text(client.get("/matches/"))
    assert tallies(ben.pk, public=False) == rivalries(ada.pk, ada.pk) == []
    assert len(tallies(ada.pk, public=False)) == 1


def test_after_the_last_deal_the_seat_is_theirs_in_the_rematch():
    ada, ben = people(2)
    code, seat = with_a_bot(ada, deals=1)
    press(ben, "claim", code, seat=seat)
    assert not play_out(code).players.filter(user=ben).exists()
    assert starting.rematch(code, ada.pk).table.seat_of(ben.pk).matches == 0
    assert play_out(code).players.get(user=ben).counts


def test_a_stranger_needs_a_name_and_only_the_first_gets_the_seat():
    code, seat = with_a_bot(*people(1))
    address, first, second = reverse("table_claim", args=[code]), Client(), Client()
    assert "Enter a name." in text(first.post(address, {"seat": seat}))
    assert first.post(address, {"seat": "x", "name": "Gus"}).status_code == 409
    assert first.post(address, {"seat": seat, "name": "Gus"}).status_code == 302
    assert "no longer on offer" in text(second.post(address, {"seat": seat, "name": "Hana"}))
    assert who(second) is None
    assert second_deal(code).table.seats[1].name == "Gus"


@pytest.mark.parametrize(
    "options",
    [{"takeovers": False}, {"spectators": False}, {"rated": True, "clock": 30, "hints": False}],
)
def test_the_table_must_allow_it(options):
    ada, ben = people(2)
    code, seat = with_a_bot(ada, **options)
    assert "Take the seat" not in text(look(ben, code))
    assert press(ben, "claim", code, seat=seat).status_code == 403


def test_a_lock_or_a_block_keeps_a_spectator_out():
    ada, ben, cleo = people(3)
    code, seat = with_a_bot(ada)
    Block.objects.create(blocker=ada, blocked=ben)
    assert press(ben, "claim", code, seat=seat).status_code == 403
    hosting.set_locked(code, ada.pk, True)
    assert press(cleo, "claim", code, seat=seat).status_code == 409


@pytest.mark.parametrize("reason", ["withdrawn", "blocked", "banned"])
def test_a_claim_can_lapse(reason):
    ada, ben = people(2)
    code, seat = with_a_bot(ada)
    press(ben, "claim", code, seat=seat)
    if reason == "withdrawn":
        press(ben, "unclaim", code)
    elif reason == "blocked":
        Block.objects.create(blocker=ada, blocked=ben)
    else:
        unseat_everywhere(ben.pk)
    stayed = second_deal(code).table.seats[1]
    assert (stayed.bot, stayed.user_id, stayed.claimant_id) == ("easy", None, None)
