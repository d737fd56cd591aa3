import re

import pytest
from playwright.sync_api import expect

from accounts.blocks import block
from accounts.models import User
from games.engine import Pick, Rules
from games.lobby.presets import PRESETS
from games.models import Table
from games.tables import hosting
from tests.support.people import set_policy
from tests.support.table_page import log_in
from tests.support.tables import (
    client_of,
    lobby,
    make,
    match,
    now,
    people,
    play_out,
    session_cookie,
)

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_click_starts_a_single_deal_for_four(client):
    response = client.post("/play/")
    table = now(Table.objects.get().code).table
    assert response.url == f"/t/{table.code}/"
    assert (table.status, table.options.rules.deals) == ("playing", 1)
    assert [bool(seat.bot) for seat in table.seats] == [False, True, True, True]


def dealt(response):
    table = now(response.url.split("/")[2]).table
    return table.options.rules, [seat.bot for seat in table.seats[1:]]


@pytest.mark.parametrize("game", PRESETS)
def test_a_choice_of_bots_is_dealt_and_remembered(client, game):
    chosen = client.post("/play/bots/", {"level": "expert", "seats": 3, "game": game})
    assert dealt(chosen) == dealt(client.post("/play/")) == (PRESETS[game].rules, ["expert"] * 2)
    assert f"With 2 bots · Expert · {PRESETS[game].name}" in client.get("/").text
    assert re.search(r'value="expert"[^>]* checked', client.get("/play/bots/").text)


def test_a_choice_that_cannot_be_played_is_explained_and_not_kept(client):
    response = client.post("/play/bots/", {"level": "easy", "seats": 10, "game": "draft"})
    assert (response.status_code, 'role="alert"' in response.text) == (400, True)
    assert not User.objects.exists() and "bots" not in client.cookies


@pytest.mark.parametrize("cookie", ["", "easy", "easy.10.draft", "a.b.c.d"])
def test_a_spoilt_choice_gives_the_usual_game(client, cookie):
    client.cookies["bots"] = cookie
    assert dealt(client.post("/play/")) == (Rules(deals=1), ["easy", "medium", "hard"])


@pytest.mark.parametrize("locale", ["en", "de"])
def test_playing_joining_and_creating_fit_a_phones_first_screen(site, visitor, locale):
    page = visitor(phone=True, locale=locale)
    page.set_viewport_size({"width": 360, "height": 640})
    cookies = [session_cookie(*people(1)), ("bots", "expert.6.classic")]
    for known in ([], cookies):
        page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in known])
        page.goto(site.url)
        needed = page.locator(".hero .btn, .friends .btn, #code, .site-nav > *").all()
        assert len(needed) == 11
        for control in needed:
            expect(control).to_be_in_viewport(ratio=1)
    assert len({each.bounding_box()["y"] for each in page.locator(".site-nav > *").all()}) == 1
    page.locator(".site-more summary").press("Enter")
    expect(page.locator(".site-nav [href='/leaderboard/']")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator(".site-nav [href='/leaderboard/']")).to_be_hidden()


def test_a_phone_offers_the_tutorial_at_once_and_the_daily_deal_before_empty_lists(site, visitor):
    page = visitor(phone=True)
    page.goto(site.url)
    expect(page.get_by_role("link", name="Learn by playing")).to_be_in_viewport(ratio=1)
    ada, ben = people(2)
    match(ada, ben)
    log_in(page, site, ada)
    page.reload()
    parts = ("#own-tables", "#home-daily", "#open-tables", "#home-tournaments")
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


def test_looking_around_makes_no_guest_and_no_table(client):
    for path in ("/", "/tables/", "/crowd/", "/play/bots/", "/tables/new/", "/tables/new/preview/"):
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
    hidden = [locked, lobby(cleo), lobby(dev, "easy", listed=True), match(eli, "easy")]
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


def test_a_finished_table_comes_after_those_in_play():
    ada, ben = people(2)
    running = match(ada, ben, hands=[[11, 12], [31, 32]])
    make(running, Pick(0, 11))
    play_out(finished := match(ada, ben, rules={"deals": 1}))
    assert re.findall(r'id="table-(\w+)"', client_of(ada).get("/").text) == [running, finished]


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
