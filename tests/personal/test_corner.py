"""What every page shows its own visitor, and who counts as here."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.utils import timezone

from accounts.blocks import block
from games.board.regions import Viewer
from games.engine import Pick
from games.live.topics import Subscription
from games.models import Attendance, Notice, Recipient, Table
from games.notifications import here
from games.notifications.here import Here, who_is_here
from games.notifications.notices import Kind, forget_old_notices, notify, open_notices, withdraw
from games.personal.strips import SOURCES
from games.personal.topic import Personal
from tests.support import daily
from tests.support.events import Event
from tests.support.people import client_of, text
from tests.support.server import wait_until
from tests.support.sockets import TableSocket
from tests.support.tables import lobby, make, match, people, person

pytestmark = pytest.mark.django_db

HANDS = [[11, 12], [31, 32]]


def page_of(user, path="/rules/", **options):
    return text(client_of(user).get(path, **options))


def invite(sender, user):
    table = Table.objects.get(code=lobby(sender, size=4))
    notify(user.pk, Kind.INVITATION, f"invitation:{table.pk}", table=table, sender=sender)
    return table


def test_every_page_counts_the_games_that_await_me_but_its_own():
    ada, ben = people(2)
    unhurried = match(ada, ben, hands=HANDS)
    pressing = match(ada, ben, hands=HANDS, clock=300)
    match(ada, "easy")
    assert "2 games await you" in page_of(ada)
    assert f'class="awaiting" href="/t/{pressing}/"' in page_of(ada, "/")
    make(pressing, Pick(0, 11))
    assert f'class="awaiting" href="/t/{unhurried}/"' in page_of(ada, f"/t/{pressing}/")
    assert 'class="awaiting"' not in page_of(ada, f"/t/{unhurried}/")
    assert 'id="personal"' not in page_of(ada, f"/t/{unhurried}/screen/")


def test_a_game_that_has_started_and_awaits_me_is_counted_once():
    ada, ben = people(2)
    code = match(ada, ben, hands=HANDS, clock=86400)
    notify(ada.pk, Kind.READY, "start:1", table=Table.objects.get())
    assert "1 game awaits you" in page_of(ada) and "bell-count" not in page_of(ada)
    make(code, Pick(0, 11))
    assert "Your table is ready" in page_of(ada)


def test_a_crowd_costs_few_queries_and_a_turn_draws_nothing(django_assert_max_num_queries):
    ada, ben, *idle = people(10)
    code, topic = match(ada, ben, hands=HANDS), Personal()
    pages = [(ada, f"/t/{code}/"), *((user, "/") for user in idle * 10)]
    crowd = [Subscription(None, Viewer("en", user_id=user.pk), page) for user, page in pages]
    assert len(topic._changes(crowd)) == len(crowd)
    make(code, Pick(0, 11))
    with django_assert_max_num_queries(2 + len(SOURCES)), patch.object(Personal, "draw") as draw:
        assert not topic._changes(crowd)
    draw.assert_not_called()


def test_one_event_is_one_notice_until_it_is_dismissed():
    ada, ben = people(2)
    for _twice in range(2):
        notify([ada.pk, ben.pk], Kind.READY, "ready:1", path="/")
    assert page_of(ada).count('data-kind="ready"') == 1
    client_of(ben).post(f"/notices/{ada.notices.get().pk}/dismiss/")
    assert open_notices().count() == 2
    client_of(ada).post(f"/notices/{ada.notices.get().pk}/dismiss/")
    notify(ada.pk, Kind.READY, "ready:1", path="/")
    assert "Nothing is waiting" in page_of(ada)
    withdraw("ready:1")
    assert "Nothing is waiting" in page_of(ben)


def test_a_round_that_starts_calls_an_entrant_from_the_daily_deal_or_any_page():
    event = Event("Ada", "Ben")
    ada = event.phones["Ada"]
    elsewhere = (f"/t/{daily.begin(ada)}/", "/puzzles/")
    event.do("start", number=1)
    path = event.tables(1)[0].table.get_absolute_url()
    for page in elsewhere:
        call = rf'strip-urgent"> <p>Round 1 has started</p> <a [^>]+ href="{path}">Go to round 1'
        assert re.search(call, text(ada.get(page)))
    assert "Go to round" not in text(ada.get(path))
    ada.get(f"/me/?page={path}")
    assert "Go to round" not in text(ada.get("/puzzles/"))


@pytest.mark.parametrize(("clock", "calls"), [(None, True), (30, True), (24 * 3600, False)])
def test_a_match_that_starts_calls_its_players_unless_it_is_slow(clock, calls):
    ada, ben = people(2)
    table = Table.objects.get(code=match(ada, ben, clock=clock))
    notify(ada.pk, Kind.READY, "start:1", table=table)
    assert ("Your table is ready" if calls else "Your move") in page_of(ada)
    assert ("Join the table" in page_of(ada)) == calls


def test_a_page_that_polls_has_seen_what_leads_to_it():
    ada, ben = people(2)
    path = invite(ada, ben).get_absolute_url()
    assert "invites you" in page_of(ben, "/me/?page=/")
    page_of(ben, f"/me/?page={path}")
    assert not open_notices().exists()


def test_notices_expire_and_are_forgotten():
    ada, ben = people(2)
    invite(ada, ben)
    here.record("gone", Here(strangers=1))
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert "invites you" not in page_of(ben)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        forget_old_notices()
    assert not Notice.objects.exists() and not Attendance.objects.exists()


def test_a_name_stays_text_and_a_block_ends_invitations(django_capture_on_commit_callbacks):
    pest, ben = person("<b>%(code)s"), person("Ben")
    invite(pest, ben)
    assert "&lt;b&gt;%(code)s invites you" in client_of(ben).get("/me/").content.decode()
    with django_capture_on_commit_callbacks(execute=True):
        block(ben, pest)
    invite(pest, ben)
    assert not open_notices().exists()


def test_processes_add_up_and_a_dead_one_lapses():
    Attendance.objects.all().delete()  # an earlier test's server may have written as it stopped
    here.record("one", Here({1: frozenset({"/"}), 2: frozenset()}, strangers=2))
    here.record("two", Here({1: frozenset({"/rules/"})}, strangers=1))
    now = who_is_here()
    assert (now.count, now.is_looking(1, "/"), now.is_looking(2)) == (5, True, False)
    with time_machine.travel(timezone.now() + here.LEASE):
        assert who_is_here() == Here()


def test_a_socket_is_here_and_gets_only_its_own_notices(site):
    ada, ben = people(2)
    table = invite(ada, ben)
    path = table.get_absolute_url()
    Recipient.objects.create(user=ben, language="de")
    with TableSocket(site, None, ben) as own, TableSocket(site, None) as stranger:
        for socket in (own, stranger):
            assert socket.answer() == {"type": "welcome"}
            socket.send(type="subscribe", topics=["me:/"])
        assert "Ada invites you" in own.connection.recv(30)
        assert "Nothing is waiting" in stranger.connection.recv(30)
        own.send(type="subscribe", topics=[f"me:{path}"], looking=True)
        wait_until(lambda: not open_notices().exists(), "the notice to count as seen")
        now = who_is_here()
        assert now.users[ben.pk] == {path} and now.strangers
        wait_until(Recipient.objects.filter(language="en").exists, "his language to follow")
