import re

import pytest

from accounts.blocks import block
from accounts.models import User
from games.engine import Pick
from games.models import Table
from games.tables import hosting
from tests.support.people import set_policy
from tests.support.tables import client_of, lobby, make, match, now, people

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_click_starts_a_single_deal_for_four(client):
    response = client.post("/play/")
    table = now(Table.objects.get().code).table
    assert response.url == f"/t/{table.code}/"
    assert (table.status, table.options.rules.deals) == ("playing", 1)
    assert [bool(seat.bot) for seat in table.seats] == [False, True, True, True]


def test_looking_around_makes_no_guest_and_no_table(client):
    for path in ("/", "/tables/", "/tables/new/", "/tables/new/preview/"):
        assert client.get(path).status_code == 200
    assert client.get("/play/").status_code == 405
    assert not User.objects.exists()


def test_a_full_site_says_so_and_makes_no_guest(client, settings):
    settings.MAX_TABLES = 0
    response = client.post("/play/")
    assert (response.status_code, "The site is full" in response.text) == (503, True)
    assert not User.objects.exists()


def test_a_site_without_guests_offers_to_log_in_first(client):
    set_policy(guests=False)
    page = client.get("/").text
    assert ("Log in to play" in page, "Play against bots" in page) == (True, False)
    assert "Play against bots" in client_of(*people(1)).get("/").text


def test_only_tables_that_can_be_joined_are_listed(client):
    ada, ben, cleo, dev, eli = people(5)
    public = lobby(ada, size=4, listed=True, rules={"deck": "trimmed"})
    locked = lobby(ben, size=4, listed=True)
    hosting.set_locked(locked, ben.pk, True)
    hidden = [locked, lobby(cleo), lobby(dev, "easy", listed=True), match(eli, "easy", listed=True)]
    page = client.get("/").text
    assert public in page
    assert "Match to 66 · Trimmed deck" in page
    assert "1 of 4 seats" in page
    assert not [code for code in hidden if code in page]


def test_the_table_of_someone_blocked_is_not_listed():
    ada, ben = people(2)
    code = lobby(ada, listed=True)
    block(ada, ben)
    assert code not in client_of(ben).get("/").text


def test_a_running_match_says_when_it_is_your_move():
    ada, ben = people(2)
    code = match(ada, ben, hands=[[11, 12], [31, 32]])
    make(code, Pick(0, 11))
    waiting, awaited = (client_of(user).get("/").text for user in (ada, ben))
    assert "With Ben" in waiting
    assert "Your move" not in waiting
    assert "Your move" in awaited


def test_the_lists_are_sent_again_only_when_they_change(client):
    digest = re.search(r"seen=(\w+)", client.get("/").text)[1]
    assert client.get("/tables/", {"seen": digest}).status_code == 204
    code = lobby(*people(1), listed=True)
    assert code in client.get("/tables/", {"seen": digest}).text


@pytest.mark.parametrize(
    "typing", ["{low}", " {code}\r\n", "{start}-{end}", "{start} {end}", "http://x/t/{low}/?a=1"]
)
def test_a_code_works_however_it_is_typed(client, typing):
    code = lobby(*people(1))
    typed = typing.format(code=code, low=code.lower(), start=code[:3], end=code[3:])
    assert client.post("/join/", {"code": typed}).url == f"/t/{code}/"


@pytest.mark.parametrize("typed", ["", "BBBBBB", "\0", '"><b>', "B" * 5000])
def test_a_wrong_code_is_explained_beside_the_field(client, typed):
    response = client.post("/join/", {"code": typed})
    assert response.status_code == 404
    assert "There is no table with that code." in response.text
    assert "<b>" not in response.text
