"""Who sits where, and who hosts."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import block
from accounts.errors import Refusal
from accounts.guests import merge_guest
from games.engine import Rules
from games.models import Player, Seat
from games.tables import presence, seating, starting
from games.tables.hosting import check_options, set_locked
from games.tables.names import seat_names
from games.tables.queries import LISTED_WHILE_AWAY, Lobbies, lobby_versions, tidy_code
from games.tables.values import TableOptions
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import now, people, person

pytestmark = pytest.mark.django_db


def go_offline(code, user):
    Seat.objects.filter(user=user).update(present_until=timezone.now() - timedelta(seconds=1))
    assert presence.lapsed_tables() == [code]
    presence.end_lapsed_leases(code)


@pytest.mark.parametrize(
    "typed",
    ["BCD234", " bcd234\n", "bcd-234", "BCD 234", "ｂｃｄ２３４", "http://a.test/t/bcd234/?x"],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert tidy_code(typed) == "BCD234"


def test_joining_twice_holds_one_seat():
    ada, ben = people(2)
    code = tables.lobby(ada, ben, ben, size=4)
    assert [seat.name for seat in now(code).table.seats] == ["Ada", "Ben"]


def test_a_table_that_cannot_be_joined_says_why():
    ada, ben, cleo = people(3)
    locked = tables.lobby(ada)
    set_locked(locked, ada.pk, True)
    removed_from = tables.lobby(ada, cleo)
    seating.remove_seat(removed_from, ada.pk, now(removed_from).table.seats[1].id)
    block(ben, cleo)
    for code, cause in [
        (tables.lobby(ada, "easy"), "full"),
        (tables.match(ada, "easy", size=4), "already started"),
        (locked, "locked"),
        (removed_from, "removed you"),
        (tables.lobby(ben), "blocked"),
    ]:
        with pytest.raises(Refusal, match=cause):
            seating.join(code, cleo)
        assert now(code).table.seat_of(cleo.pk) is None


def test_only_the_host_runs_the_lobby():
    ada, ben = people(2)
    code = tables.lobby(ada, ben, "easy", size=4)
    bot = now(code).table.seats[2].id
    for action, arguments in [
        (seating.add_bots, ["easy"]),
        (seating.set_bot_level, [bot, "hard"]),
        (seating.remove_seat, [bot]),
        (set_locked, [True]),
        (starting.start_match, []),
    ]:
        with pytest.raises(Refusal, match="Only the host"):
            action(code, ben.pk, *arguments)


def test_gaps_close_when_the_match_starts():
    ada, ben, cleo = people(3)
    code = tables.lobby(ada, ben, cleo, "easy", size=6)
    seating.leave(code, ben.pk)
    starting.start_match(code, ada.pk)
    assert [seat.position for seat in now(code).table.seats] == [0, 1, 2]
    assert list(Player.objects.values_list("user", "bot")) == [
        (ada.pk, ""),
        (cleo.pk, ""),
        (None, "easy"),
    ]


def test_nobody_starts_alone_except_against_the_buffalo():
    (ada,) = people(1)
    with pytest.raises(Refusal, match="two players"):
        starting.start_match(tables.lobby(ada), ada.pk)
    assert seat_names(now(tables.match(ada, rules={"coop": "buffalo"})).table) == ("Ada", "Buffalo")


def test_namesakes_are_told_apart():
    sitters = [person(name, guest=True) for name in ("Kim", "Kim", "Kim 2")]
    names = seat_names(now(tables.lobby(*sitters, "easy", "easy")).table)
    assert names == ("Kim 1", "Kim 3", "Kim 2", "Bibi", "Dot")


def test_someone_stands_in_while_the_host_is_away():
    ada, ben = people(2)
    code = tables.lobby(ada, ben)
    go_offline(code, ada)
    assert now(code).table.is_host(ben.pk)
    with pytest.raises(Refusal, match="host cannot be removed"):
        seating.remove_seat(code, ben.pk, now(code).table.seats[0].id)
    presence.show_up(now(code), ada.pk)
    assert not now(code).table.is_host(ben.pk)


def test_the_role_passes_on_when_the_host_leaves_and_an_empty_lobby_waits():
    ada, ben = people(2)
    code = tables.lobby(ada, ben, "easy")
    assert seating.leave(code, ada.pk).table.host_id == ben.pk
    set_locked(code, ben.pk, True)
    assert seating.leave(code, ben.pk).table.status == "lobby"
    assert seating.join(code, ada).table.host_id == ada.pk


def test_a_rematch_keeps_options_and_standings_but_not_those_who_left():
    ada, ben, cleo = people(3)
    code = tables.match(ada, ben, cleo, "easy", rules={"deals": 1, "ends": "both"}, clock=30)
    before = now(code).table
    tables.play_out(code)
    client_of(ada).post(reverse("table_leave", args=[code]))
    client_of(ben).post(reverse("table_rematch", args=[code]))
    table = now(code).table
    assert (table.status, table.options) == ("playing", before.options)
    assert table.match.id != before.match.id
    assert table.deadline is not None
    assert [(seat.name, seat.matches) for seat in table.seats] == [
        ("Ben", 1),
        ("Cleo", 1),
        ("Bibi", 1),
    ]


def test_a_rematch_with_too_few_goes_back_to_the_lobby():
    ada, ben = people(2)
    code = tables.match(ada, ben)
    tables.play_out(code)
    block(ben, ada)
    table = starting.rematch(code, ada.pk).table
    assert (table.status, len(table.seats)) == ("lobby", 1)


def test_the_list_has_only_public_lobbies_that_one_could_join():
    ada, ben, cleo, dev = people(4)
    wanted = tables.lobby(ada, listed=True)
    tables.lobby(ada)
    tables.lobby(ada, "easy", listed=True)
    tables.match(ada, "easy", listed=True, size=3)
    tables.lobby(ben, listed=True)
    block(ben, cleo)
    go_offline(tables.lobby(dev, listed=True), dev)
    Seat.objects.filter(user=dev).update(present_until=timezone.now() - LISTED_WHILE_AWAY)
    listed = Lobbies(lobby_versions()).open_to(cleo.pk, is_member=True)
    assert [table.code for table in listed] == [wanted]


def test_a_guest_who_logs_in_keeps_seat_and_matches():
    (ada,) = people(1)
    guest = person("Visitor", guest=True)
    finished = tables.play_out(tables.match(guest, "easy"))
    running = tables.match(guest, "easy")
    merge_guest(guest, ada)
    assert finished.players.get(seat=0).user == ada
    assert now(running).table.seat_of(ada.pk).position == 0
    assert now(running).table.host_id == ada.pk


def test_a_guest_who_logs_in_to_an_opponent_s_account_does_not_get_two_seats():
    (ada,) = people(1)
    guest = person("Visitor", guest=True)
    code = tables.match(ada, guest)
    merge_guest(guest, ada)
    assert [seat.is_automatic for seat in now(code).table.seats] == [False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (TableOptions(size=11), "2 to 10 seats"),
        (TableOptions(Rules.of({"dealing": "draft"}), size=7), "2 to 6 seats"),
        (TableOptions(clock=14), "between 15 seconds"),
        (TableOptions(rated=True, hints=False), "needs a clock"),
        (TableOptions(rated=True, clock=30), "cannot have hints"),
    ],
)
def test_an_impossible_table_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        check_options(options)


def test_a_rated_table_is_for_accounts():
    code = tables.lobby(*people(1), rated=True, clock=30, hints=False)
    with pytest.raises(Refusal, match="for accounts"):
        seating.join(code, person("Visitor", guest=True))


def test_past_capacity_new_tables_are_refused_and_running_ones_go_on(settings):
    settings.MAX_TABLES = 1
    (ada,) = people(1)
    code = starting.play_against_bots(ada).code
    with pytest.raises(Refusal, match="site is full"):
        starting.play_against_bots(ada)
    assert tables.play_out(code).status == "finished"
