"""People and networks that come and go."""

import time
from types import SimpleNamespace

from django.db import transaction
from playwright.sync_api import expect

from games.engine import Pick
from tests.support import tables
from tests.support.bad_networks import Line, proxy_without_websockets
from tests.support.server import wait_until
from tests.support.table_page import TablePage

HANDS = [[11, 12, 13, 14], [31, 32, 33, 34]]


def test_a_phone_that_slept_with_an_open_socket_catches_up_without_a_reload(site, visitor):
    players = tables.people(2)
    code = tables.match(*players, hands=HANDS)
    page = visitor(phone=True)
    line = Line(page)
    ada = TablePage.open(page, site, code, players[0])
    page.evaluate("() => { window.sameDocument = true }")

    line.die()
    for move in (Pick(0, 11), Pick(1, 31), Pick(0, 12), Pick(1, 32)):
        tables.make(code, move)
    assert ada.hand() == HANDS[0]
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")

    ada.expect_hand([13, 14])
    ada.expect_connection("live")
    assert page.evaluate("() => window.sameDocument")


def test_a_move_made_offline_is_sent_once_the_network_is_back(site, visitor):
    players = tables.people(2)
    code = tables.match(*players, hands=HANDS)
    ada = TablePage.open(visitor(), site, code, players[0])
    notice = ada.page.get_by_text("You are offline")

    ada.page.context.set_offline(True)
    expect(notice).to_be_visible()
    ada.play(12)
    expect(ada.page.locator("#lock-in")).to_have_text("Sending…")
    ada.page.context.set_offline(False)

    expect(ada.prompt).to_have_text("You play 12.")
    expect(notice).to_be_hidden()


def test_behind_a_proxy_that_drops_upgrades_it_polls_and_the_operator_is_told(site, visitor):
    players = tables.people(2)
    code = tables.match(*players, hands=HANDS)
    with proxy_without_websockets(site.port) as url:
        proxy = SimpleNamespace(url=url)
        ada = TablePage.open(visitor(), proxy, code, players[0], connection="polling")
        ada.play(11)
        ada.expect_asked("locked")
        tables.make(code, Pick(1, 31))
        ada.expect_hand([12, 13, 14])

        ada.from_menu("Pause")
        ada.expect_asked("paused")
        wait_until(lambda: "WebSocket never opens" in site.log, "the operator's warning")
        ada.page.close()


def test_a_bot_covers_for_one_of_nine_who_then_takes_the_seat_back(site, visitor):
    players = tables.people(9)
    hands = [[1, 2, 3, 4], *([20 + seat, 40 + seat, 60 + seat, 80 + seat] for seat in range(8))]
    code = tables.match(*players, hands=hands, clock=60)
    ada = TablePage.open(visitor(phone=True), site, code, players[0])
    ben = TablePage.open(visitor(), site, code, players[1])
    for seat in range(1, 9):
        tables.make(code, Pick(seat, hands[seat][0]))

    tables.run_out_clock(code)
    expect(ben.waiting).to_have_text("Waiting for Ada to take a row.")
    heads = tables.run_out_clock(code).view(0).totals[0]
    assert heads > 0
    expect(ben.seat("Ada")).to_contain_text("A bot covers")
    expect(ada.prompt).to_have_text("A bot is playing for you.")

    ada.button("Take my seat back").click()
    expect(ben.seat("Ada")).not_to_contain_text("A bot covers")
    expect(ada.seat("Ada").locator(".heads")).to_have_text(str(heads))
    expect(ada.cards).to_have_count(3)
    expect(ada.page.locator("#lock-in")).to_be_visible()


def test_the_host_pauses_hands_a_seat_to_a_bot_and_leaves(site, visitor):
    players = tables.people(3)
    code = tables.match(*players)
    ada = TablePage.open(visitor(), site, code, players[0])
    ben = TablePage.open(visitor(phone=True), site, code, players[1])

    for table in (ada, ben):
        table.choose(table.hand()[0])
    ada.from_menu("Pause")
    expect(ben.prompt).to_have_text("The match is paused.")
    expect(ben.page.locator("#preview")).to_be_empty()  # it would hide the prompt
    expect(ben.button("Resume")).to_have_count(0)
    ada.button("Resume").click()
    ben.expect_asked("card")
    expect(ada.lock_in_button).to_be_disabled()  # a second tap on Resume would land on it

    ada.from_menu("Hand to a bot: Cleo")
    expect(ben.waiting).to_have_text("Your move. Also to play: Ada")

    ada.page.once("dialog", lambda question: question.accept())
    ada.from_menu("Leave")
    expect(ada.page).to_have_url(f"{site.url}/")
    expect(ben.waiting).to_have_text("Your move. The others are ready.")
    ben.from_menu("Pause")
    ben.expect_asked("paused")


def test_when_the_host_closes_the_browser_another_can_start_or_rematch(site, visitor):
    ada, ben = tables.people(2)
    waiting, finished = tables.lobby(ada, ben), tables.match(ada, ben, hands=[[11], [31]])
    tables.play_out(finished)
    host, guest = visitor().context, visitor().context
    in_lobby, on_results = (
        TablePage.open(guest.new_page(), site, code, ben) for code in (waiting, finished)
    )
    for code in (waiting, finished):
        TablePage.open(host.new_page(), site, code, ada)
    expect(on_results.results).to_contain_text("Ada can start a rematch.")

    for page in host.pages:
        page.close()
    in_lobby.button("Start").click()
    on_results.button("Rematch").click()
    for table in (in_lobby, on_results):
        expect(table.cards).to_have_count(10)
        expect(table.seat("Ada")).to_contain_text("Not connected")


def test_a_rematch_keeps_the_options_and_brings_spectators_and_the_screen(site, visitor):
    ada, ben = tables.people(2)
    rules = {"deals": 1, "ends": "both"}
    code = tables.match(ada, ben, hands=[[11], [31]], rules=rules, clock=45, chat="phrases")
    options = tables.now(code).table.options
    host = TablePage.open(visitor(), site, code, ada)
    spectator = TablePage.open(visitor(phone=True), site, code)
    screen = TablePage.open(visitor(), site, code, screen=True)
    tables.play_out(code)
    expect(screen.results).to_be_attached()

    host.button("Rematch").click()
    expect(host.cards).to_have_count(10)
    assert tables.now(code).table.options == options
    for table in (spectator, screen):
        table.expect_rows(tables.now(code).state.board.rows)
        expect(table.results).to_have_count(0)
        expect(table.cards).to_have_count(0)
        expect(table.page.get_by_role("timer")).to_contain_text("0:")

    with transaction.atomic():  # one frame for the pages, not twenty
        tables.play_out(code)
    expect(host.results).to_contain_text("Wins so far")
    host.button("Change players").click()
    expect(screen.page.locator(".lobby")).to_be_visible()


def test_a_phone_whose_clock_is_five_minutes_off_counts_down_with_the_rest(site, visitor):
    players = tables.people(2)
    code = tables.match(*players, clock=120)
    deadline = tables.now(code).table.deadline.timestamp()
    for user, error in zip(players, (300, -300), strict=True):
        page = visitor(phone=True)
        page.clock.set_system_time(time.time() + error)
        TablePage.open(page, site, code, user)
        before = deadline - time.time()
        minutes, seconds = page.get_by_role("timer").inner_text().split(":")
        assert deadline - time.time() - 3 < int(minutes) * 60 + int(seconds) < before + 3
