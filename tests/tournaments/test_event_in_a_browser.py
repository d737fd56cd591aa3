"""An evening as its organiser and its entrants see it."""

import re

import pytest
from playwright.sync_api import expect

from games.models import RoundTable
from tests.support.access import assert_accessible
from tests.support.events import Event
from tests.support.people import who
from tests.support.table_page import TablePage, log_in
from tests.support.tables import play_out

pytestmark = pytest.mark.browser
AT_A_TABLE = re.compile(r"/t/\w+/$")


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_phones_go_to_their_tables_and_back_with_no_click(site, visitor):
    organiser, phone = visitor(), visitor(phone=True, reduced_motion="reduce")
    organiser.goto(f"{site.url}/tournaments/new/")
    organiser.get_by_label("Rounds").fill("2")
    organiser.get_by_label("Each round").select_option("1")
    assert_accessible(organiser)
    press(organiser, "Create tournament")
    expect(organiser.get_by_role("button", name="Start round")).to_be_visible()
    phone.goto(organiser.url)
    phone.get_by_label("Your name").fill("Ada")
    press(phone, "Join")
    expect(phone.get_by_text("You are in, Ada.")).to_be_visible()
    organiser.get_by_text("Paste a list of names").click()
    organiser.get_by_label("Names", exact=True).fill("Ben\nCleo\nDev\nEli\nFay\nGus")
    press(organiser, "Add these names")
    expect(organiser.get_by_role("heading", name="7 players")).to_be_visible()
    press(organiser, "See the tables first")
    organiser.get_by_label("Ada").check()
    organiser.get_by_label("Ben").check()
    press(organiser, "Swap")
    expect(organiser.locator("#toasts")).to_contain_text("swapped")

    for number in (1, 2):
        press(organiser, f"Start round {number}")
        phone.wait_for_url(AT_A_TABLE)
        expect(TablePage(phone).cards).to_have_count(10)
        if number == 1:
            organiser.get_by_text("Send a notice").click()
            organiser.get_by_label("Notice to everyone").fill("Pizza at eight")
            press(organiser, "Send")
            expect(phone.locator("#event-bar")).to_have_text("Pizza at eight")
            expect(organiser.locator("#event-tables")).to_contain_text("Awaited")
            assert_accessible(organiser)
        play_out(
            RoundTable.objects.get(round__number=number, seats__entrant__name="Ada").table.code
        )
        phone.wait_for_url(organiser.url)
        expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
    expect(phone.get_by_role("heading", name="The tournament is over")).to_be_visible()
    assert_accessible(phone)
    assert phone.locator("#standings tbody th").first.bounding_box()["width"] > 100


def test_without_a_socket_the_page_polls_and_a_refusal_is_shown(site, visitor):
    event, page = Event("Ada"), visitor(phone=True)
    event.join("Olga", event.organiser)
    event.say("Ada", "resting")
    page.add_init_script("window.WebSocket = class { close() {} }")
    log_in(page, site, who(event.organiser))
    page.goto(site.url + event.url)
    press(page, "Start round")
    expect(page.locator("#toasts")).to_contain_text("at least two players")
    event.say("Ada", "playing")
    event.do("start", number=1)
    page.wait_for_url(AT_A_TABLE)
    page.get_by_role("link", name="Run the tournament").click()
    expect(page.get_by_role("link", name="Go to your table")).to_be_visible()
    press(page, "Pause all tables")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()


def test_the_links_of_a_tournament_are_copied(transactional_db, site, visitor):
    event, page = Event(), visitor(permissions=["clipboard-read", "clipboard-write"])
    log_in(page, site, who(event.organiser))
    page.goto(site.url + event.url)
    page.get_by_text("Private link for organisers").click()
    for at, path in enumerate(("", f"organise/{event.row.key}/")):
        page.get_by_role("button", name="Copy link").nth(at).click()
        expect(page.locator("#toasts")).to_contain_text("Link copied.")
        assert page.evaluate("navigator.clipboard.readText()") == site.url + event.url + path
