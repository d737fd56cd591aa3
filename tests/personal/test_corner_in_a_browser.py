"""The bell and the strips on a page, and at a table."""

import pytest
from django.template import Template
from playwright.sync_api import expect

from games.engine import Pick
from games.models import Table
from games.notifications.notices import Kind, notify
from games.personal import strips, topic
from tests.support.access import assert_accessible
from tests.support.browser import DESKTOP, PHONE
from tests.support.table_page import TablePage
from tests.support.tables import client_of, lobby, make, match, people, session_cookie

HANDS = [[11, 12], [31, 32]]
STRIP = Template('<p>{{ about }}</p><a class="btn btn-gold btn-sm" href="/">Join the table</a>')
NEEDED = "#clock, #rows, #hand, #lock-in, #seats, .play-bar [data-opens='menu-dialog']"
BOXES = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"
CUT = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText)"
SHOW = "html => document.dispatchEvent(new CustomEvent('socket:message', { detail: html }))"


def places(page):
    """Of all that a player needs, on a desktop and on a phone."""
    found = []
    for device in (DESKTOP, PHONE):
        page.set_viewport_size(device["viewport"])
        found += page.locator(NEEDED).evaluate_all(BOXES)
    return found


def test_what_awaits_me_elsewhere_never_moves_the_table(site, visitor, monkeypatch):
    ada, ben = people(2)
    code, page = lobby(ada, ben, clock=300), visitor(phone=True, reduced_motion="reduce")
    name, value = session_cookie(ada)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}/t/{code}/")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#hand [data-card]")).to_have_count(10)
    boxes = places(page)

    other = match(ada, ben, hands=HANDS)
    expect(page.locator(".play-bar #games-awaiting")).to_have_attribute("href", f"/t/{other}/")
    table = Table.objects.get(code=lobby(ben, size=4))
    for key in ("listed", "as a strip"):
        notify(ada.pk, Kind.INVITATION, key, table=table, sender=ben)
    page.locator("#bell").click()
    expect(page.get_by_role("link", name="Ben invites you to play")).to_be_visible()
    expect(page.locator(".strip-copy").get_by_role("button", name="Join")).to_be_visible()
    assert_accessible(page)
    assert places(page) == boxes
    page.get_by_role("button", name="Dismiss: Ben invites").click()
    make(other, Pick(0, 11))
    expect(page.locator("#games-awaiting, [data-kind=invitation]")).to_have_count(0)
    page.keyboard.press("Escape")

    monkeypatch.setattr(topic, "SOURCES", [lambda ids: {ada.pk: strips.Strip(STRIP, 4, True)}])
    page.evaluate(SHOW, topic.html_for(ada.pk, f"/t/{code}/"))
    expect(page.get_by_role("link", name="Join the table")).to_be_in_viewport(ratio=1)
    assert places(page) == boxes


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_phones_crowded_bar_keeps_the_turn_and_a_way_home(site, visitor, locale):
    ada, ben = people(2)
    code, page = match(ada, ben, clock=300), visitor(phone=True, locale=locale)
    invitation = Table.objects.get(code=lobby(ben, size=4))
    for add in (
        lambda: client_of(ada).post("/play/people/"),
        lambda: match(ada, ben),
        lambda: notify(ada.pk, Kind.INVITATION, "invitation", table=invitation, sender=ben),
    ):
        add()
        TablePage.open(page, site, code, ada)
        page.locator("#progress b").evaluate("b => b.textContent = b.innerText.replace(1, 10)")
        assert page.locator("#progress > p:first-child, #progress b").evaluate_all(CUT) == []
    page.locator("#bell").click()
    words = page.locator(".strip-copy p", has_text="Ben")
    assert words.bounding_box()["height"] < 60
    page.keyboard.press("Escape")
    page.locator("[data-opens=menu-dialog]").click()
    page.locator("#menu-dialog a[href='/']").click()
    expect(page.locator("#own-tables")).to_be_visible()
