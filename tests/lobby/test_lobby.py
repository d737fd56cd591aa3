from io import BytesIO

import pytest
import segno
from django.test import Client

from accounts.models import User
from games.board.frames import render_once
from games.board.regions import Viewer
from games.board.rules_summary import rules_in_short
from games.engine import Rules
from tests.support.tables import client_of, lobby, match, now, people, play_out

pytestmark = pytest.mark.django_db(transaction=True)


def post(client, code, verb, **fields):
    return client.post(f"/t/{code}/{verb}/", fields, headers={"HX-Request": "true"})


def sitters(code):
    return [seat.bot or seat.name for seat in now(code).table.seats]


def test_a_friend_reads_the_rules_then_types_a_name_and_sits_down(client):
    code = lobby(*people(1), size=4, rules={"ends": "both"}, clock=30)
    page = client.get(f"/t/{code}/").text
    assert "A card may also go in front of a row." in page
    assert "30 seconds a move" in page
    assert post(client, code, "join", name=" Zoë ")["HX-Refresh"] == "true"
    post(client, code, "join", name="Zoë again")
    assert sitters(code) == ["Ada", "Zoë"]


def test_a_newcomer_who_is_turned_away_is_not_made_a_guest(client):
    ada, ben = people(2)
    locked = lobby(ada)
    post(client_of(ada), locked, "lock")
    for code, name, reason in [
        (lobby(ada, ben), "Zoë", "This table is full."),
        (match(ada, ben), "Zoë", "already started"),
        (locked, "Zoë", "locked"),
        (lobby(ada, rated=True, clock=30, hints=False), "Zoë", "for accounts"),
        (lobby(ada), " ", "Enter a name."),
        (lobby(ada), "ben", "belongs to an account"),
        (lobby(ada), "Zo\0", "invisible character"),
    ]:
        response = post(client, code, "join", name=name)
        assert 400 <= response.status_code < 500
        assert reason in response.text
    assert User.objects.count() == 2


def test_the_host_seats_bots_of_any_level_and_starts():
    (ada,) = people(1)
    code, host = lobby(ada, size=5), client_of(ada)
    assert "needs two players" in post(host, code, "start").text
    assert "no bot of that level" in post(host, code, "bots", level="god").text
    post(host, code, "bots", level="expert")
    post(host, code, "bots", level="easy", fill="all")
    seats = now(code).table.seats
    post(host, code, f"seats/{seats[2].id}/level", level="random")
    post(host, code, f"seats/{seats[3].id}/remove")
    post(host, code, "start")
    assert sitters(code) == ["Ada", "expert", "random", "easy"]
    assert now(code).table.status == "playing"


def test_only_the_host_has_the_controls():
    ada, ben = people(2)
    code = lobby(ada, ben, "easy", size=4)
    bot = now(code).table.seats[2].id
    verbs = ["bots", "lock", "start", f"seats/{bot}/level", f"seats/{bot}/remove"]
    assert all(f"/{verb}/" in client_of(ada).get(f"/t/{code}/").text for verb in verbs)
    for other in (client_of(ben), Client()):
        page = other.get(f"/t/{code}/").text
        assert not [verb for verb in verbs if f"/{verb}/" in page]
        assert {post(other, code, verb, level="hard").status_code for verb in verbs} == {403}
    assert sitters(code) == ["Ada", "Ben", "easy"]


def test_a_removed_player_stays_out_until_the_host_lets_them_back_in():
    ada, ben = people(2)
    code, host, friend = lobby(ada, ben), client_of(ada), client_of(ben)
    assert "Let Ben back in" in post(host, code, f"seats/{now(code).table.seats[1].id}/remove").text
    page = friend.get(f"/t/{code}/").text
    assert ("has removed you" in page, "Sit down" in page, "back in" in page) == (
        True,
        False,
        False,
    )
    assert post(friend, code, f"readmit/{ben.pk}").status_code == 403
    assert "has removed you" in post(friend, code, "join").text
    for _double_tap in range(2):
        assert post(host, code, f"readmit/{ben.pk}").status_code == 200
    post(friend, code, "join")
    assert sitters(code) == ["Ada", "Ben"]


def test_the_lobby_between_two_matches_shows_the_wins_so_far():
    ada, ben = people(2)
    code = match(ada, ben, hands=[[11], [3]])
    play_out(code)
    assert post(client_of(ada), code, "reopen").text.count("1 win<") == 1


def test_the_name_field_is_not_drawn_again_when_someone_else_sits_down():
    ada, ben = people(2)
    code = lobby(ada, size=4)
    before = render_once(now(code), Viewer("en")).regions
    post(client_of(ben), code, "join")
    after = render_once(now(code), Viewer("en")).regions
    assert before["lobby_seats"] != after["lobby_seats"]
    assert before["lobby_door"] == after["lobby_door"]


@pytest.mark.parametrize("public_url", ["", "http://192.168.1.20:8000"])
def test_the_qr_code_holds_the_address_that_friends_can_reach(client, settings, public_url):
    settings.PUBLIC_URL = public_url
    code = lobby(*people(1))
    expected = BytesIO()
    link = f"{public_url or 'http://testserver'}/t/{code}/"
    segno.make_qr(link, error="m").save(expected, kind="svg", light="#fff", omitsize=True)
    assert client.get(f"/t/{code}/qr.svg").content == expected.getvalue()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "Match to 66"),
        ({"deals": 3, "fan_card": "mountain"}, "3 deals · Mountain Climbing"),
        ({"deals": 1, "dealing": "draft"}, "Single deal · Open draft"),
        ({"coop": "buffalo", "heads_55": 5}, "Beat the Buffalo · Lighter 55"),
        ({"target": 40, "practice_deal": True}, "Match to 40 · Practice deal"),
    ],
)
def test_rules_in_a_few_words(options, words):
    assert rules_in_short(Rules.of(options)) == words
