"""Clocks, cover by bots, pauses, outages and idle tables."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.errors import Refusal
from games.engine import Pick, TakeBack
from games.models import LoggedMove, Match
from games.tables import cover, idle, presence, seating
from games.tables.bot_moves import CLAIM, claim_due_tables
from games.tables.hosting import set_paused
from games.tables.schedule import awaited_bots
from tests.support import tables
from tests.support.tables import make, now, people, run_out_clock

pytestmark = pytest.mark.django_db

HANDS = [[3, 11, 12, 13, 14], [31, 32, 33, 51, 52]]


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def timed(clock):
    ada, ben = people(2)
    return tables.match(ada, ben, hands=HANDS, clock=15), ada, ben


def seconds_left(code):
    return (now(code).table.deadline - timezone.now()).total_seconds()


def test_the_clock_runs_through_picks_and_take_backs_and_allows_for_the_reveal(timed, clock):
    code, _ada, _ben = timed
    clock.shift(5)
    for move in (Pick(0, 11), TakeBack(0), Pick(0, 12)):
        make(code, move)
    assert seconds_left(code) == 10
    make(code, Pick(1, 31))
    assert 16 < seconds_left(code) < 20


def test_nobody_is_timed_out_early_or_twice(timed, clock):
    code, _ada, _ben = timed
    make(code, Pick(0, 11))
    for seconds, expected in [(14, 0), (1, 1), (0, 1)]:
        clock.shift(seconds)
        cover.time_out(code, timezone.now())
        assert LoggedMove.objects.filter(source="timeout").count() == expected


def test_the_clock_holds_for_a_row_choice(timed):
    code, _ada, _ben = timed
    make(code, Pick(0, 3))
    make(code, Pick(1, 31))
    assert run_out_clock(code).state.turn_number == 2


def test_two_time_outs_in_a_row_bring_cover_until_the_seat_is_taken_back(timed):
    code, _ada, ben = timed
    for card in (11, 12):
        assert not now(code).table.seats[1].covered
        make(code, Pick(0, card))
        run_out_clock(code)
    assert awaited_bots(now(code)) == (1,)
    card = now(code).state.hands[1][0]
    with pytest.raises(Refusal, match="Take your seat back"):
        make(code, Pick(1, card))
    cover.take_seat_back(code, ben)
    assert make(code, Pick(1, card)).state.awaited == (0,)


def test_a_move_in_between_forgives_a_time_out(timed):
    code, _ada, _ben = timed
    make(code, Pick(0, 11))
    run_out_clock(code)
    make(code, Pick(1, now(code).state.hands[1][-1]))
    assert now(code).table.seats[1].timeouts == 0


def test_a_seat_still_covered_at_the_end_is_abandoned(timed):
    code, _ada, ben = timed
    seating.leave(code, ben.pk)
    match = tables.play_out(code)
    assert list(match.players.values_list("abandoned", flat=True)) == [False, True]
    assert match.log.filter(source="cover").exists()


def test_bots_do_not_play_on_for_nobody(clock):
    (ada,) = people(1)
    code = tables.match(ada, "easy", clock=15)
    seating.leave(code, ada.pk)
    assert (claim_due_tables(9), now(code).table.deadline) == ([], None)
    cover.take_seat_back(code, ada)
    assert (len(claim_due_tables(9)), seconds_left(code)) == (1, 15)


def test_a_claim_on_a_table_s_bots_lapses(clock):
    tables.match(*people(1), "easy")
    assert [len(claim_due_tables(9)) for _ in range(2)] == [1, 0]
    clock.shift(CLAIM)
    assert len(claim_due_tables(9)) == 1


def test_a_pause_stops_clock_and_moves(timed, clock):
    code, ada, ben = timed
    with pytest.raises(Refusal, match="Only the host"):
        set_paused(code, ben.pk, True)
    set_paused(code, ada.pk, True)
    clock.shift(600)
    assert cover.overdue_tables(timezone.now()) == []
    with pytest.raises(Refusal, match="paused"):
        make(code, Pick(0, 11))
    set_paused(code, ada.pk, False)
    assert seconds_left(code) == 15


def test_a_rated_match_cannot_be_paused():
    ada, ben = people(2)
    code = tables.match(ada, ben, rated=True, clock=15, hints=False)
    with pytest.raises(Refusal, match="cannot be paused"):
        set_paused(code, ada.pk, True)
    assert 'id="pause"' not in tables.client_of(ada).get(f"/t/{code}/").text


def test_an_outage_times_nobody_out(timed, clock):
    code, _ada, _ben = timed
    cover.keep_time()
    clock.shift(600)
    assert cover.overdue_tables(cover.keep_time()) == []
    assert seconds_left(code) == 25


def test_after_an_outage_no_clock_runs_out_before_its_player_could_return(timed, clock):
    code, _ada, _ben = timed
    make(code, Pick(1, 31))
    cover.keep_time()
    clock.shift(600)
    cover.keep_time()
    assert presence.lapsed_tables() == []
    make(code, Pick(0, 11))  # Ada is back at once, and Ben's next clock is a new one.
    make(code, Pick(0, 12))
    timeouts = []
    for seconds in (25, 14, 1):
        clock.shift(seconds)
        cover.time_out(code, timezone.now())
        timeouts.append(now(code).table.seats[1].timeouts)
    assert timeouts == [0, 0, 1]
    clock.shift(21)
    assert presence.lapsed_tables() == [code]


def test_without_an_outage_the_clock_runs_out(timed, clock):
    code, _ada, _ben = timed
    for _ in range(15):
        assert cover.overdue_tables(cover.keep_time()) == []
        clock.shift(1)
    assert cover.overdue_tables(cover.keep_time()) == [code]


def test_the_host_hands_a_seat_to_a_bot_only_where_no_clock_does(timed):
    timed_code, ada, ben = timed
    with pytest.raises(Refusal, match="has a clock"):
        cover.hand_to_bot(timed_code, ada.pk, now(timed_code).table.seats[1].id)
    code = tables.match(ada, ben)
    assert awaited_bots(cover.hand_to_bot(code, ada.pk, now(code).table.seats[1].id)) == (1,)


def test_the_host_cannot_hand_over_a_player_who_is_here_and_has_moved():
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS)
    seat = make(code, Pick(1, 31)).table.seats[1]
    with pytest.raises(Refusal, match="has made their move"):
        cover.hand_to_bot(code, ada.pk, seat.id)


def test_the_team_s_decision_is_left_to_people_and_its_time_out_blames_nobody(clock):
    code = tables.match(
        *people(1),
        "easy",
        rules={"coop": "buffalo"},
        hands=[[11, 12], [31, 32], [51, 52]],
        specials=["stop"],
        clock=15,
    )
    assert awaited_bots(tables.play_until(code, lambda state: state.phase == "team")) == ()
    snapshot = run_out_clock(code)
    assert (snapshot.state.turn_number, snapshot.table.seats[0].timeouts) == (2, 0)


def test_abandoned_tables_are_closed_in_time(clock):
    ada, ben = people(2)
    deserted = tables.match(ada, "easy")
    seating.leave(deserted, ada.pk)
    lobby, over_days = tables.lobby(ada), tables.match(ada, ben)
    clock.shift(60)
    for code in presence.lapsed_tables():
        presence.end_lapsed_leases(code)
    for hours, expected in [(0.9, []), (0.2, [deserted]), (23, [lobby]), (24 * 13, [over_days])]:
        clock.shift(timedelta(hours=hours))
        assert idle.idle_tables() == expected
        for code in expected:
            idle.close_if_idle(code)
            assert now(code).table.status == "closed"
    assert set(Match.objects.values_list("status", flat=True)) == {"abandoned"}


def test_a_table_that_comes_to_life_while_it_is_being_closed_stays_open(clock):
    (ada,) = people(1)
    code = tables.match(ada, "easy")
    seating.leave(code, ada.pk)
    clock.shift(timedelta(hours=2))
    assert idle.idle_tables() == [code]
    cover.take_seat_back(code, ada)
    idle.close_if_idle(code)
    assert now(code).table.status == "playing"
