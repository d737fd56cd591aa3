"""The operator's choices reach every table, its open pages included."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from games.tables.chat import say
from tests.support import tables
from tests.support.people import client_of, set_policy
from tests.support.sockets import TableSocket
from tests.support.table_page import TablePage
from tests.support.tables import now, people, person

CLOSED = {"guests": False, "signup": "invitation"}


def test_chat_that_is_turned_off_leaves_open_pages_and_new_ones(site):
    ada, ben = people(2)
    code = tables.match(ada, ben)
    say(code, ada, text="Between us")
    with TableSocket(site, code) as socket:
        assert "Between us" in socket.reach(now(code).table.version)
        set_policy(chat=False)
        frame = socket.reach(now(code).table.version)
    assert 'id="chat"' in frame
    assert "chat-lines" not in frame
    assert "Between us" not in Client().get(f"/t/{code}/").text


def test_chat_that_is_turned_off_is_gone_for_a_screen_reader_too(site, visitor):
    ada, ben = people(2)
    code = tables.match(ada, ben)
    page = TablePage.open(visitor(), site, code).page
    say(code, ada, text="Between us")
    expect(page.locator("#chat-voice")).to_have_text("Ada: Between us")
    set_policy(chat=False)
    expect(page.locator("body")).not_to_contain_text("Between us")


def test_closing_the_site_sends_a_watching_stranger_away(site):
    code = tables.match(*people(2))
    with TableSocket(site, code) as socket:
        socket.reach(0)
        set_policy(**CLOSED)
        assert socket.answer() == {"type": "reload"}
    with TableSocket(site, code) as socket:
        assert "members only" in socket.answer()["message"]


@pytest.mark.django_db
@pytest.mark.parametrize("start", [tables.lobby, tables.match])
def test_a_closed_site_shows_its_tables_to_accounts_and_to_guests_with_a_seat(start):
    ada, ben = people(2)
    seated, earlier = person("Kim", guest=True), person("Lee", guest=True)
    code = start(ada, seated, listed=True, size=4)
    set_policy(**CLOSED)
    for client in (Client(), client_of(earlier)):
        for path in ("/", f"/t/{code}/", f"/t/{code}/screen/", f"/t/{code}/frame/"):
            assert "Ada" not in client.get(path).text
    for user in (ben, seated):
        assert "Ada" in client_of(user).get(f"/t/{code}/").text
