"""The wait through its real URLs, with the test as the server's clock."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.blocks import block
from accounts.models import Sanction, User
from games.matchmaking.gathering import gather
from games.matchmaking.seating import seat
from games.models import Attendance, Match, Rating, Table, Waiter
from games.notifications import here
from games.notifications.notices import open_notices
from games.tables import seating
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text, who
from tests.support.tables import lobby, match, now, people, person, play_out

pytestmark = pytest.mark.django_db

COUNTDOWN, TIME_TO_ANSWER = 6, 15


class Room:
    """`pages` has the path that each user is looking at, or "" for a tab in the background."""

    def __init__(self, clock):
        self.clock, self.pages = clock, {}

    def press(self, *users, **fields):
        for user in users:
            self.pages[user.pk] = "/"
            response = client_of(user).post("/play/people/", fields)
        return response

    def agree(self, *users, **fields):
        for user in users:
            client_of(user).post("/play/people/agree/", fields)

    def after(self, seconds=0):
        self.clock.shift(timedelta(seconds=seconds))
        pages = {pk: frozenset({path} - {""}) for pk, path in self.pages.items()}
        here.record("test", here.Here(pages))
        for party in gather():
            seat(party)

    def call(self):
        self.after()
        self.after(COUNTDOWN)

    def seat(self, *users, **fields):
        self.press(*users, **fields)
        self.call()
        self.agree(*users)
        self.after()


@pytest.fixture
def room():
    Attendance.objects.all().delete()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield Room(clock)


def shown(user, path="/rules/"):
    return text(client_of(user).get(path))


def tables():
    """Who sits at each table that a wait led to."""
    found = Table.objects.filter(match__origin=Match.Origin.QUEUE).order_by("pk")
    return [[seat.bot or seat.name for seat in now(table.code).table.seats] for table in found]


def statuses():
    return dict(Waiter.objects.values_list("user__name", "status"))


def test_a_stranger_waits_as_a_guest_on_every_page_until_they_cancel(client):
    assert client.post("/play/people/").url == "/"
    for path in ("/", "/rules/", "/puzzles/", "/tutorial/"):
        assert "Looking for players" in client.get(path).text
    client.post("/play/people/cancel/")
    assert "Looking for players" not in client.get("/").text
    assert User.objects.get().is_guest


def test_the_countdown_gathers_more_and_bots_fill_the_table(room):
    ada, ben, cleo = people(3)
    room.press(ada)
    room.after(60)
    room.press(ben)
    room.after()
    room.after(COUNTDOWN - 2)
    assert 'data-seconds="2"' in shown(ada)
    room.press(cleo)
    room.after(2)
    room.agree(ada, ben, cleo, by_itself="on")
    room.after()
    assert tables() == [["Ada", "Ben", "Cleo", "medium"]]
    table = Table.objects.get()
    path = table.get_absolute_url()
    assert (table.clock, table.chat, table.spectators, table.rated) == (30, "free", True, False)
    assert "Join the table" in shown(ada) and "Join the table" not in shown(ada, path)
    home = Client().get("/").text
    assert path in home and "Take a bot’s seat" in home
    play_out(table.code)
    assert "Play people again" in shown(ada, path) and "Join the table" not in shown(ada)


@pytest.mark.parametrize("page_loads", [True, False])
def test_the_countdown_runs_over_a_little_and_asks_nobody_whose_page_is_loading(room, page_loads):
    ada, ben, cleo = people(3)
    room.press(ada, ben)
    room.after()
    room.after(COUNTDOWN - 1)
    client_of(cleo).post("/play/people/")
    room.after(4)
    assert set(statuses().values()) == {"waiting"}
    if page_loads:
        room.pages[cleo.pk] = "/"
    room.after(1)
    late = "asked" if page_loads else "waiting"
    assert statuses() == {"Ada": "asked", "Ben": "asked", "Cleo": late}


@pytest.mark.parametrize("others", [1, 2])
def test_whoever_does_not_answer_is_not_seated_and_the_others_go_on(room, others):
    ada, *rest = people(1 + others)
    room.press(ada, *rest)
    room.pages[ada.pk] = ""
    room.call()
    assert [notice.user for notice in open_notices()] == [ada]
    room.agree(*rest)
    room.after(TIME_TO_ANSWER - 1)
    assert not tables()
    room.after(1)
    assert tables() == [["Ben", "Cleo", "medium", "medium"]] * (others - 1)
    assert ("Looking for players" in shown(rest[0])) == (others == 1)
    assert "You did not answer" in shown(ada) and not open_notices().exists()
    room.press(ada)
    assert statuses()["Ada"] == "waiting"


@pytest.mark.parametrize("fields", [{}, {"by_itself": "on"}])
def test_a_yes_that_comes_too_late_gets_no_seat_but_renews_the_wait(room, fields):
    ada, ben, cleo, dev = people(4)
    room.press(ada, ben, cleo)
    room.call()
    room.agree(ben, cleo)
    room.after(TIME_TO_ANSWER)
    room.agree(ada, **fields)
    room.after()
    assert tables() == [["Ben", "Cleo", "medium", "medium"]]
    assert "Looking for players" in shown(ada)
    room.press(dev)
    room.call()
    room.agree(ada, dev)
    room.after()
    assert tables()[1][:2] == ["Ada", dev.name]


def test_a_no_lets_the_other_go_on_waiting_at_once(room):
    ada, ben = people(2)
    room.press(ada, ben)
    room.call()
    client_of(ben).post("/play/people/cancel/")
    room.after()
    assert statuses() == {"Ada": "waiting"}


@pytest.mark.parametrize("server_was_up", [True, False])
def test_a_browser_that_is_restored_next_day_is_in_no_queue_and_has_no_penalty(room, server_was_up):
    ada, ben = people(2)
    room.press(ada, rated="on")
    del room.pages[ada.pk]
    if server_was_up:
        room.after(12)
        room.press(ben, rated="on")
        room.after(5)
        room.after(40)
        assert statuses() == {"Ben": "waiting"}
    room.clock.shift(timedelta(days=1))
    room.pages[ada.pk] = "/"
    assert "data-wait" not in shown(ada, "/")
    room.call()
    assert not (Waiter.objects.filter(user=ada) or tables() or ada.sanctions.exists())


def test_a_wait_outlasts_a_change_of_page_and_needs_no_socket(room):
    ada, ben = people(2)
    room.press(ada, ben)
    room.pages.clear()
    for _report in range(10):
        client_of(ada).post("/play/people/here/")
        room.pages = {} if room.pages else {ben.pk: "/"}
        room.after(2)
    assert statuses() == {"Ada": "asked", "Ben": "asked"}


def test_two_tabs_are_one_wait_and_one_table(room):
    ada, ben = people(2)
    room.press(ada, ada)
    room.call()
    assert statuses() == {"Ada": "waiting"}
    room.seat(ada, ben, ada)
    table = Table.objects.get()
    assert room.press(ada).url == table.get_absolute_url()
    seating.leave(table.code, ada.pk)
    assert "Join the table" not in shown(ada)
    assert room.press(ada).url == "/"


@pytest.mark.parametrize("since", ["before the call", "their page answered"])
@pytest.mark.parametrize("busy_with", ["a lobby", "a match", "a puzzle"])
def test_no_tab_answers_for_someone_who_is_busy_in_another(room, busy_with, since):
    ada, ben = people(2)

    def get_busy():
        if busy_with == "a puzzle":
            room.pages[ada.pk] = "/puzzles/"
        else:
            (lobby if busy_with == "a lobby" else match)(ada, "easy")

    room.press(ada, ben)
    if since == "before the call":
        get_busy()
    room.call()
    room.agree(ada, ben, by_itself="on")
    if since == "their page answered":
        get_busy()
    room.after()
    assert not tables()
    assert "Join the table" in shown(ada, "/") and "need-not-ask" not in shown(ada, "/")
    room.agree(ada)
    room.after()
    assert tables() == [["Ada", "Ben", "medium", "medium"]]


def test_similar_ratings_sit_together(room):
    everyone = people(8)
    for number, user in enumerate(everyone):
        Rating.objects.create(user=user, value=1000 + 600 * (number % 2) + number)
    room.seat(*everyone)
    assert tables() == [["Ada", "Cleo", "Eli", "Gus"], ["Ben", "Dev", "Fay", "Hana"]]


@pytest.mark.parametrize("late", [False, True])
def test_a_block_keeps_two_apart(room, late):
    ada, ben = people(2)
    room.press(ada, ben)
    if late:
        room.call()
    block(ben, ada)
    room.agree(ada, ben)
    room.call()
    assert (tables(), statuses()) == ([], {"Ada": "waiting", "Ben": "waiting"})


def test_a_rated_game_is_for_accounts_who_asked_for_it(room, client):
    ada, ben, cleo = people(3)
    assert client.post("/play/people/", {"rated": "on"}).status_code == 403
    assert User.objects.count() == 3
    room.press(cleo)
    room.seat(ada, ben, rated="on")
    assert tables() == [["Ada", "Ben", "medium", "medium"]]
    table = Table.objects.get()
    play_out(table.code)
    assert Rating.objects.filter(matches=1).count() == 2
    assert '{"rated": "on"}' in shown(ada, table.get_absolute_url())


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("kind", [Sanction.Kind.SUSPENSION, Sanction.Kind.BAR, Sanction.Kind.BAN])
def test_a_sanction_ends_the_wait(room, kind, late):
    ada, ben = people(2)
    room.press(ada, ben, rated="on")
    if late:
        room.call()
        room.agree(ada, ben)
    sanctions.impose(None, ada, kind, "Rude", timedelta(days=1))
    room.call()
    assert (tables(), statuses()) == ([], {"Ben": "waiting"})
    assert room.press(ada, rated="on").status_code == 403


def test_turning_guests_off_ends_their_waits(room):
    room.press(person("Pest", guest=True))
    set_policy(guests=False)
    room.after()
    assert not statuses()


def test_a_full_site_takes_no_new_wait_and_keeps_the_others_places(room, settings, client):
    ada, ben = people(2)
    room.press(ada, ben)
    room.call()
    room.agree(ada, ben)
    settings.MAX_TABLES = 0
    room.call()
    assert "The site is full. You keep your place." in shown(ada)
    assert (client.post("/play/people/").status_code, User.objects.count()) == (503, 2)
    settings.MAX_TABLES = 1
    room.call()
    assert statuses() == {"Ada": "asked", "Ben": "asked"}


def test_a_guest_who_logs_in_is_never_paired_with_their_own_account(room, client):
    ada = User.objects.create_user("Ada", password=PASSWORD)
    room.press(ada)
    client.post("/play/people/")
    room.pages[who(client).pk] = "/"
    room.call()
    assert set(statuses().values()) == {"asked"}
    room.agree(ada)
    client.post("/play/people/agree/")
    log_in(client, "Ada")
    room.after()
    assert (tables(), statuses()) == ([], {"Ada": "waiting"})


def test_pressing_is_limited(room, settings):
    settings.THROTTLE_SCALE = 0.1
    (ada,) = people(1)
    assert [room.press(ada).status_code for _press in range(4)] == [302, 302, 302, 429]
