"""The notices that the worker finds at tables."""

from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from games.engine import Pick
from games.models import Notice, Seat, Table
from games.notifications.notices import Kind, close, notify, open_notices
from games.personal import table_notices
from games.tables import seating, starting
from games.tables.changes import refresh
from tests.support.events import Event
from tests.support.tables import call_off, lobby, make, match, people, set_deadline

pytestmark = pytest.mark.django_db

HANDS = [[11, 12, 13], [31, 32, 33]]
HOURS = 6


class Worker:
    def __init__(self):
        self.examined = {}

    def look(self, after=0):
        """The open notices, once it has looked."""
        with time_machine.travel(timezone.now() + timedelta(seconds=after)):
            self.examined, news, stale = table_notices.find(self.examined)
            close(Notice.objects.filter(pk__in=stale))
            table_notices.tell(news)
            return sorted(f"{each.user} {each.kind}" for each in open_notices())


def everyone_leaves(code):
    Seat.objects.update(online=False)
    refresh(code)


def second_turn(*sitters, **options):
    code = match(*sitters, hands=HANDS, **options)
    make(code, Pick(0, 11))
    make(code, Pick(1, 31))
    everyone_leaves(code)
    return code


def test_a_lobby_that_fills_calls_its_host_and_its_start_everyone():
    ada, ben = people(2)
    code, worker = lobby(ada), Worker()
    assert worker.look() == []
    seating.join(code, ben)
    everyone_leaves(code)
    assert worker.look() == Worker().look() == ["Ada full"]
    starting.start_match(code, ada.pk)
    assert worker.look() == worker.look(after=60) == ["Ada ready", "Ben ready"]
    call_off(code)
    assert worker.look() == []


def test_with_no_clock_a_move_is_told_once_after_a_quiet_moment():
    code, worker = second_turn(*people(2)), Worker()
    assert "Ada move" not in worker.look()
    close(Notice.objects.all())
    assert worker.look(after=11) == ["Ada move", "Ben move"]
    make(code, Pick(0, 12))
    assert worker.look() == ["Ben move"]
    close(Notice.objects.all())
    assert Worker().look(after=60) == []
    make(code, Pick(1, 32))
    assert worker.look(after=60) == ["Ada move", "Ben move"]
    for notice in Notice.objects.all():
        assert notice.details == {"code": code}


def test_a_long_clock_warns_once_when_it_is_nearly_out():
    code, worker = second_turn(*people(2), clock=60), Worker()
    Table.objects.update(clock=HOURS * 3600, move_count=F("move_count") - 1)
    set_deadline(code, timezone.now() + timedelta(hours=HOURS))
    make(code, Pick(0, 12))
    assert worker.look(after=60) == worker.look(after=4.9 * 3600) == ["Ben move"]
    assert worker.look(after=5.1 * 3600) == Worker().look(after=5.9 * 3600) == ["Ben clock"]


def test_quick_tables_and_games_against_bots_are_not_even_read(django_assert_num_queries):
    ada, ben = people(2)
    second_turn(ada, ben, clock=60)
    everyone_leaves(match(ada, "easy"))
    everyone_leaves(lobby(ben, "easy"))
    with time_machine.travel(timezone.now() + timedelta(seconds=40)), django_assert_num_queries(2):
        assert table_notices.find({}) == ({}, [], [])


def test_someone_at_the_table_without_a_socket_is_told_only_once_they_have_left():
    code, worker = match(*people(2)), Worker()
    assert worker.look() == []
    everyone_leaves(code)
    assert worker.look() == ["Ada ready", "Ben ready"]


def test_an_invitation_goes_when_the_last_seat_does():
    ada, ben, cleo = people(3)
    table, worker = Table.objects.get(code=lobby(ada)), Worker()
    notify(ben.pk, Kind.INVITATION, "invitation", table=table, sender=ada)
    assert worker.look() == ["Ben invitation"]
    seating.join(table.code, cleo)
    assert worker.look() == []


@pytest.mark.parametrize("fields", [{}, {"real_cards": "on"}])
def test_a_round_is_one_notice_for_each_entrant_until_it_ends(fields):
    event, worker = Event("Ann", "Bo", **fields), Worker()
    for _twice in range(2):
        event.do("start", number=1)
    Seat.objects.update(online=False)
    assert worker.look(after=60) == ["Ann round", "Bo round"]
    assert "Round 1 has started" in event.phones["Ann"].get("/rules/").content.decode()
    event.do("end")
    assert not open_notices().exists()
