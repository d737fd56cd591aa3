"""A ban, a deletion or a log-in, for a guest who is in the middle of every feature at once."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.matchmaking.queries import busy_among
from games.models import Entrant, Follow, Seat, Waiter
from games.moderation.actions import Case, act
from games.notifications.here import Here
from games.personal.table_notices import find
from games.privacy.deletion import delete_own_account
from games.tables import takeovers
from tests.support import daily
from tests.support.events import Event
from tests.support.people import PASSWORD, client_of, log_in, sign_up, text, who
from tests.support.tables import lobby, match, now, person, play_out

pytestmark = pytest.mark.django_db(transaction=True)

PAGES = ("/", "/daily/", "/friends/", "/puzzles/", "/matches/")


@pytest.fixture
def busy():
    gil, ben = person("Gil", guest=True), person("Ben")
    phone, event = client_of(gil), Event("Cleo", "Dev", "Eli", table_size=2, same_cards="on")
    Follow.objects.bulk_create(Follow(follower=a, followed=b) for a, b in ((gil, ben), (ben, gil)))
    attempt, slow = daily.begin(phone), match(gil, ben, clock=24 * 3600)
    Seat.objects.update(online=False)
    assert not busy_among([gil.pk], Here())
    watched = match(ben, "easy", rules={"deals": 2}, takeovers=True)
    takeovers.claim(watched, gil, now(watched).table.seats[1].id)
    client_of(ben).post(f"/t/{lobby(ben, size=4)}/invite/", {"player": gil.pk})
    event.join("Gil", phone)
    event.do("start", number=1)
    phone.post("/play/people/")
    assert {*gil.notices.values_list("kind", flat=True)} == {"invitation", "round"}
    assert Waiter.objects.exists()
    codes = {"attempt": attempt, "slow": slow, "watched": watched}
    return SimpleNamespace(gil=gil, ben=ben, phone=phone, event=event, **codes)


def play_on(busy):
    """Everyone else's games reach their end."""
    for code in (busy.slow, busy.watched, *(each.table.code for each in busy.event.tables(1))):
        assert play_out(code).status == "finished"
    busy.event.do("start", number=2)
    find({})
    for path in (*PAGES, busy.event.url):
        assert client_of(busy.ben).get(path).status_code == 200


@pytest.mark.parametrize("ending", ["ban", "deletion"])
def test_the_others_play_on_without_them(busy, ending):
    if ending == "ban":
        act(User.objects.create_superuser("Root"), "ban", Case(busy.gil), "Rude")
    else:
        delete_own_account(busy.gil)
    play_on(busy)
    assert not Waiter.objects.exists()
    assert now(busy.watched).table.seats[1].bot == "easy"
    assert [sorted(names) for names in busy.event.seating(2)] == [["Cleo", "Dev", "Eli"]]


def test_all_of_it_follows_a_guest_who_logs_in(busy):
    ada = User.objects.create_user("Ada", password=PASSWORD)
    log_in(busy.phone, "Ada")
    for path in PAGES:
        page = text(busy.phone.get(path))
        for strip in ("Round 1 has started", "Ben invites you", "Looking for players"):
            assert strip in page
    assert daily.begin(busy.phone) == busy.attempt
    play_on(busy)
    assert all(now(code).table.seat_of(ada.pk) for code in (busy.slow, busy.watched))
    assert Entrant.objects.get(user=ada).seats.count() == 2


@pytest.mark.parametrize("way", ["sign up", "log in"])
def test_a_streak_and_an_entry_follow_a_guest_into_an_account(way):
    event, phone = Event("Ben", round_count=2), Client()
    laptop = client_of(User.objects.create_user("Ada", password=PASSWORD))
    with time_machine.travel(timezone.now() - timedelta(days=2)):
        daily.play(laptop)
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        daily.play(phone)
    daily.play(phone)
    event.join("Gil", phone)
    event.play(1)
    if way == "log in":
        event.join("Ada", laptop)
        log_in(phone, "Ada")
    else:
        sign_up(phone, "Gilbert")
    assert daily.shown(phone, "daily-streak") == (3 if way == "log in" else 2)
    event.play(2)
    assert who(phone).entries.get().seats.exclude(heads=None).count() == 2
    assert event.row.entrants.count() == 2


def test_a_round_ends_the_wait_of_those_whom_it_seats():
    event = Event("Ada", "Ben", "Cleo")
    event.say("Cleo", "resting")
    for name in ("Ada", "Cleo"):
        event.phones[name].post("/play/people/")
    event.do("start", number=1)
    assert [waiter.user.name for waiter in Waiter.objects.all()] == ["Cleo"]
