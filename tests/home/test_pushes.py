"""The home page's lists over a socket. Changes are made here, where the server hears of none."""

import asyncio
from unittest.mock import patch

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.blocks import block, unblock
from accounts.models import Sanction
from games.board.regions import Viewer
from games.engine import Pick
from games.home import lists
from games.home.topic import CrowdTopic, Home
from games.live.topics import Subscription
from games.matchmaking.actions import wait
from games.models import Attendance, Tournament
from games.notifications import here
from games.tables import hosting, seating
from tests.support import tables
from tests.support.people import set_policy
from tests.support.players import Site
from tests.support.sockets import TableSocket
from tests.support.tables import lobby, make, match, people

pytestmark = pytest.mark.django_db(transaction=True)

HANDS = [[11, 12], [31, 32]]


class Visitors:
    """Subscribers of one topic, without sockets."""

    def __init__(self, *users, language="en"):
        self.topic = Home()
        self.all = [
            Subscription(None, Viewer(language, user_id=user and user.pk), "") for user in users
        ]

    def frames(self):
        changes = dict(self.topic._changes(self.all))
        return [changes.get(each, "") for each in self.all]

    def see(self, code):
        self.frames()
        return [code in each.shown.html for each in self.all]


def test_blocks_removals_and_a_closed_site_hold_for_each_visitor():
    ada, ben, cleo, dev = people(4)
    code = lobby(ada, cleo, size=4, listed=True)
    visitors = Visitors(None, ben, cleo, dev)
    assert visitors.see(code) == [True] * 4
    block(ada, ben)
    seating.remove_seat(code, ada.pk, tables.now(code).table.seats[1].id)
    assert visitors.see(code) == [True, False, False, True]
    unblock(ada, ben)
    set_policy(guests=False, signup="closed")
    assert visitors.see(code) == [False, True, False, True]


def test_a_move_costs_strangers_nothing_and_tells_its_player(django_assert_max_num_queries):
    ada, ben, cleo = people(3)
    code = match(ada, ben, hands=HANDS, listed=True)
    strangers, players = Visitors(*[None, cleo] * 50), Visitors(ada, ben)
    assert all(strangers.frames())
    assert all("Your move" in frame for frame in players.frames())
    make(code, Pick(0, 11))
    with django_assert_max_num_queries(5), patch.object(Home, "draw") as draw:
        assert not any(strangers.frames())
    draw.assert_not_called()
    for_ada, for_ben = players.frames()
    assert ("Playing" in for_ada, for_ben) == (True, "")


def test_a_public_match_is_offered_to_watch_while_somebody_plays_it():
    ada, ben, cleo, dev, eli = people(5)
    block(dev, ben)
    code, visitors = match(ada, ben, listed=True), Visitors(None, cleo, dev)
    hidden = [match(eli, "easy"), match(eli, "easy", listed=True, spectators=False)]
    assert visitors.see(code) == [True, True, False]
    assert [visitors.see(each) for each in hidden] == [[False] * 3] * 2
    shown = visitors.all[0].shown.html
    assert ("Ada, Ben" in shown, "Watch" in shown, "free seat" in shown) == (True, True, False)
    set_policy(guests=False, signup="closed")
    assert visitors.see(code) == [False, True, False]
    for player in (ada, ben):
        seating.leave(code, player.pk)
    assert visitors.see(code) == [False] * 3


def test_coming_events_are_pushed_to_those_who_may_see_them(monkeypatch):
    monkeypatch.setattr("games.home.topic.SECONDS_BETWEEN_EVENT_CHECKS", 0)
    ada, ben, cleo = people(3)
    visitors = Visitors(None, ada, ben, cleo)
    visitors.frames()
    public = Tournament.objects.create(name="Open night", listed=True)
    private = Tournament.objects.create(name="Class 7b")
    public.organisers.add(ada)
    private.entrants.create(user=cleo, name="Cleo")
    block(ben, ada)
    assert visitors.see(public.code) == [True, True, False, True]
    assert visitors.see(private.code) == [False, False, False, True]
    set_policy(guests=False, signup="closed")
    assert visitors.see(public.code) == [False, True, False, True]


def test_the_count_of_people_is_pushed_and_a_closed_site_keeps_it_from_strangers(client):
    ada, ben, cleo = people(3)
    visitors = Visitors(None, cleo)
    visitors.topic = CrowdTopic()
    Attendance.objects.all().delete()
    assert visitors.see("1 online") == [True, True]
    here.record("one", here.Here({ada.pk: frozenset()}, strangers=4))
    match(ada, "easy")
    wait(ben, rated=False)
    wait(cleo, rated=True)
    for words in ("5 online", "1 playing", "1 waiting<", "1 waiting for a rated game"):
        assert visitors.see(words) == [True, True]
        assert words in client.get("/crowd/").text
    assert not any(visitors.frames())
    set_policy(guests=False, signup="closed")
    assert visitors.see("online") == [False, True]
    assert "5 online" not in client.get("/").text


def test_the_shared_list_is_drawn_once_and_a_page_gets_only_what_is_new():
    ada, ben, cleo = people(3)
    old = lobby(ada, listed=True)
    visitors = Visitors(*[None, cleo] * 50, language="de")
    visitors.frames()
    new = lobby(ben, listed=True)
    with patch.object(lists, "render_to_string", wraps=lists.render_to_string) as render:
        (frame,) = set(visitors.frames())
    assert render.call_count == 2  # the new listing, and the list around it
    assert (f"/t/{new}/" in frame, f"/t/{old}/" in frame) == (True, False)
    assert "Offene Tische" in frame


@pytest.mark.parametrize("at_a_table", [False, True])
def test_any_socket_carries_topics_and_explains_a_bad_request(site, at_a_table):
    ada, ben = people(2)
    with TableSocket(site, at_a_table and lobby(ben), ben) as socket:
        assert not socket.connection.recv(30).startswith('{"type": "refused"')
        for topics, cause in [
            (None, "in a list"),
            (["home"] * 9, "at most 8"),
            ([{}], "no such topic"),
            (["elsewhere"], "no such topic"),
        ]:
            socket.send(type="subscribe", topics=topics)
            assert cause in socket.answer()["message"]
        socket.send(type="subscribe", topics=["home", "home"])
        assert "No table has a free seat" in socket.connection.recv(30)
        code = lobby(ada, listed=True)
        while code not in socket.connection.recv(30):
            pass


def test_a_socket_without_a_table_takes_no_move_and_no_banned_visitor(site):
    (ada,) = people(1)
    with TableSocket(site, None, ada) as socket:
        assert socket.answer() == {"type": "welcome"}
        assert "no such kind" in socket.move("1.1", card=1)["message"]
    Sanction.objects.create(user=ada, kind=Sanction.Kind.BAN)
    with TableSocket(site, None, ada) as socket:
        assert "You are banned" in socket.answer()["message"]


def test_a_push_leaves_focus_and_typing_alone(site, visitor):
    ada, ben = people(2)
    first = lobby(ada, size=4, listed=True)
    page, requests = visitor(), []
    page.goto(site.url)
    page.on("request", lambda request: requests.append(request.url))
    page.fill("#code", "BC")
    link = page.locator(f"#table-{first}")
    link.focus()
    link.evaluate("link => { link.isTheSame = true }")
    second = lobby(ben, listed=True)
    expect(page.locator(".listing")).to_have_count(2)
    hosting.set_locked(second, ben.pk, True)
    seating.add_bots(first, ada.pk, "easy")
    expect(link).to_contain_text("2 of 4 seats")
    expect(page.locator(".listing")).to_have_count(1)
    assert page.evaluate("() => document.activeElement.isTheSame")
    expect(page.locator("#code")).to_have_value("BC")
    assert not [url for url in requests if "/tables/" in url]


def test_without_a_socket_the_page_polls(site, visitor):
    page = visitor()
    page.route_web_socket("**/socket/**", lambda socket: socket.close())
    page.clock.install()
    page.goto(site.url)
    for count, host in enumerate(people(2), 1):
        lobby(host, listed=True)
        page.clock.run_for(10_000)
        expect(page.locator(".listing")).to_have_count(count)


def test_a_log_out_ends_a_socket_without_a_table(site):
    (ada,) = people(1)
    cookie = tables.session_cookie(ada)

    async def log_out():
        async with Site(site.url) as players:
            player = players.player("Ada")
            player.cookies.update([cookie])
            await player.post(reverse("accounts:logout"))

    with TableSocket(site, None, ada) as socket:
        assert socket.answer() == {"type": "welcome"}
        asyncio.run(log_out())
        assert socket.answer() == {"type": "reload"}
