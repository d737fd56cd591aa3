"""Tables whose clocks run for hours or days."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.errors import Refusal
from accounts.models import Block, Sanction, User
from games.engine import Pick
from games.models import Notice, Seat, Table
from games.privacy.purge import purge
from games.tables import cover, hosting, idle, seating, slow, starting
from games.tables.changes import refresh
from games.tables.queries import Lobbies, lobby_versions
from tests.personal.test_table_notices import Worker
from tests.support.people import client_of, text
from tests.support.tables import lobby, make, match, now, people, person, play_out, run_out_clock
from tests.tables.steps import DECISIONS, HANDS, look, press, table_at

pytestmark = pytest.mark.django_db

DAY = 24 * 3600
RATED = {"clock": DAY, "rated": True, "hints": False}


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def close_pages(code):
    Seat.objects.filter(table__code=code).update(online=False)
    refresh(code)


def listed():
    return [table.code for table in Lobbies(lobby_versions()).open_to(None, is_member=False)]


@pytest.mark.parametrize(("hours", "words"), [(12, "12 hours"), (24, "1 day"), (72, "3 days")])
def test_the_form_makes_a_rated_slow_table(hours, words):
    fields = {"preset": "quick", "size": 2, "clock": hours * 3600, "rated": "on"}
    page = client_of(person("Ada")).post("/tables/new/", fields, follow=True)
    assert f"{words} a move" in text(page)
    assert "The match starts when the table is full." in text(page)
    assert Table.objects.values_list("clock", "rated").get() == (hours * 3600, True)


@pytest.mark.parametrize("clock", [301, 11 * 3600, DAY + 1, 73 * 3600])
def test_there_are_no_clocks_in_between(clock):
    with pytest.raises(Refusal, match="from 12 to 72 whole hours"):
        lobby(person("Ada"), clock=clock)


def test_a_table_stays_listed_for_a_while_without_its_host_and_a_slow_one_for_good():
    ada, ben = people(2)
    live, slow_one = lobby(ada, listed=True), lobby(ben, listed=True, clock=DAY)
    close_pages(live)
    close_pages(slow_one)
    with later(minutes=14):
        assert listed() == [live, slow_one]
    with later(minutes=16):
        assert listed() == [slow_one]
    seating.leave(live, ada.pk)
    seating.leave(slow_one, ben.pk)
    assert listed() == []


@pytest.mark.parametrize("clock", [None, 30, DAY])
def test_every_page_says_who_is_waiting_in_a_live_lobby(clock):
    ada, ben = people(2)
    code, client, words = lobby(ada, "easy", size=4, clock=clock), client_of(ada), "is waiting at"
    close_pages(code)
    assert words not in text(client.get("/rules/"))
    seating.join(code, ben)
    assert (f"Ben {words} your table." in text(client.get("/rules/"))) == (clock != DAY)
    assert words not in text(look(ada, code))


def test_it_starts_when_full_though_the_others_are_away_and_the_site_is_busy(settings):
    ada, ben, cleo = people(3)
    code = lobby(ada, size=3, **RATED)
    close_pages(code)
    seating.join(code, ben)
    assert press(ben, "add_bots", code, level="easy").status_code == 403
    assert "Away" not in text(look(ben, code))
    settings.MAX_TABLES = 0
    press(cleo, "join", code)
    table = now(code).table
    assert (table.status, table.host_id) == ("playing", ada.pk)
    assert table.deadline - timezone.now() > timedelta(hours=23, minutes=59)
    assert "Not connected" not in text(look(ben, code))


def test_it_waits_for_another_player_if_one_may_not_stay():
    ada, ben, cleo = people(3)
    code = lobby(ada, ben, size=3, clock=DAY)
    Block.objects.create(blocker=ada, blocked=ben)
    seating.join(code, cleo)
    assert (now(code).table.status, len(now(code).table.seats)) == ("lobby", 2)
    seating.add_bots(code, ada.pk, "easy")
    assert now(code).table.status == "playing"


@pytest.mark.parametrize("by_the_lobby", [False, True])
def test_a_rated_rematch_needs_agreement_but_not_presence(by_the_lobby):
    ada, ben = people(2)
    code = match(ada, ben, hands=HANDS, **RATED)
    assert play_out(code).rated
    if by_the_lobby:
        starting.reopen_lobby(code, ada.pk)
    agree = starting.agree if by_the_lobby else starting.rematch
    assert agree(code, ada.pk).table.status != "playing"
    close_pages(code)
    assert agree(code, ben.pk).table.status == "playing"


def test_missing_two_decisions_costs_the_rating_but_brings_no_suspension():
    ada, ben = people(2)
    for _match in range(2):
        code = match(ada, ben, hands=[[11, 12, 13], [31, 32, 33]], **RATED)
        for card in (11, 12):
            make(code, Pick(0, card))
            assert not now(code).table.seats[1].covered
            run_out_clock(code)
        player = play_out(code).players.get(user=ben)
        assert player.abandoned and player.rating_change < 0
    assert not Sanction.objects.exists()


def test_the_standing_choice_takes_the_cheapest_row_with_the_reveal_until_it_is_withdrawn():
    ada, ben = people(2)
    rows, hands = [[10], [22], [41], [55]], [[60, 61, 62], [5, 4, 3]]
    code = match(ada, ben, rows=rows, hands=hands, clock=DAY)
    before = text(look(ada, code))
    press(ben, "cheapest_row", code, wanted="yes")
    assert 'aria-checked="false"' in before and 'aria-checked="false"' in text(look(ada, code))
    make(code, Pick(1, 5))
    state = make(code, Pick(0, 60)).state
    assert (state.phase, state.taken[1]) == ("card", (41,))
    press(ben, "cheapest_row", code, wanted="no")
    make(code, Pick(1, 4))
    assert make(code, Pick(0, 61)).state.phase == "row"


@pytest.mark.parametrize("decision", DECISIONS)
def test_the_standing_choice_answers_an_open_row_and_nothing_else(decision):
    ada, ben = people(2)
    code = table_at(decision, ada, ben, clock=DAY)
    before = now(code)
    for _time in range(2):
        assert press(ben, "cheapest_row", code, wanted="yes").status_code == 200
    assert now(code).table.match.step - before.table.match.step == (before.state.phase == "row")


def test_a_live_table_takes_no_standing_choice():
    ada, ben = people(2)
    assert press(ben, "cheapest_row", match(ada, ben, clock=30), wanted="yes").status_code == 409


@pytest.mark.parametrize(
    ("state", "days"), [("lobby", 7), ("finished", 7), ("deserted", 3), ("paused", 14)]
)
def test_closing_times(state, days):
    ada, ben = people(2)
    code = lobby(ada, clock=DAY) if state == "lobby" else match(ada, ben, hands=HANDS, clock=DAY)
    if state == "finished":
        play_out(code)
    if state == "paused":
        hosting.set_paused(code, ada.pk, True)
    for user in (ada, ben) if state == "deserted" else ():
        seating.leave(code, user.pk)
    close_pages(code)
    with later(days=days, hours=-1):
        assert idle.idle_tables() == []
    with later(days=days, hours=1):
        assert idle.idle_tables() == [code]


def test_a_long_outage_costs_no_time_no_table_and_no_guest():
    code = match(person("Ada"), person("Gus", guest=True), clock=3 * DAY)
    cover.keep_time()
    with later(days=100):
        assert idle.idle_tables() == []
        assert cover.overdue_tables(cover.keep_time()) == []
        assert now(code).table.deadline - timezone.now() > timedelta(hours=71)
        purge()
    assert User.objects.filter(name="Gus").exists()


def test_how_many_slow_tables_a_person_may_have(monkeypatch):
    monkeypatch.setattr(slow, "MOST_SLOW_TABLES", 4)
    ada, ben = people(2)
    codes = [lobby(ada, clock=DAY, listed=True) for _table in range(3)]
    with pytest.raises(Refusal, match="3 public slow tables"):
        lobby(ada, clock=DAY, listed=True)
    hosting.change_options(codes[0], ada.pk, now(codes[0]).table.options)
    lobby(ada, clock=DAY)
    bens = lobby(ben, clock=DAY)
    with pytest.raises(Refusal, match="4 slow tables"):
        seating.join(bens, ada)
    lobby(ada, clock=30)
    seating.leave(codes[0], ada.pk)
    seating.join(bens, ada)


def test_one_notice_for_the_start_one_for_a_move_and_one_for_the_clock():
    ada, ben = people(2)
    code, worker = match(ada, ben, hands=HANDS, clock=DAY), Worker()
    press(ben, "cheapest_row", code, wanted="yes")
    close_pages(code)
    assert worker.look() == ["Ada ready", "Ben ready"]
    make(code, Pick(0, 12))
    make(code, Pick(1, 3))
    make(code, Pick(1, 11))
    for hours in (0, 1, 21, 22):
        worker.look(after=hours * 3600)
        Worker().look(after=hours * 3600)
    told = {user: sorted(user.notices.values_list("kind", flat=True)) for user in (ada, ben)}
    assert told == {ada: ["clock", "move", "ready"], ben: [Notice.Kind.READY]}
