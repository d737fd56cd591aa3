"""A lobby's call, a slow game and a spectator who takes a seat, each as one story."""

import re

from playwright.sync_api import expect

from games.engine import Pick
from games.tables import seating
from tests.lobby.test_in_a_browser import button, open_as
from tests.support.access import assert_accessible
from tests.support.tables import lobby, make, match, people

DAY = 24 * 3600
LISTEN = """() => {
  document.hasFocus = () => false;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { window.rang = true; start.call(this, when); };
}"""


def lock_in(page, card=None):
    page.locator(f'#hand [data-card="{card}"]' if card else "#hand [data-card]").first.click()
    button(page, "Lock in").click()


def test_a_lobby_calls_its_host_back_and_slow_games_lead_to_each_other(site, visitor):
    ada, ben, cleo = people(3)
    other = match(ada, ben, hands=[[3, 12], [31, 32]], clock=DAY // 2)
    code = lobby(ada, size=3, clock=3 * DAY)
    page = open_as(ada, visitor(phone=True), site, code)
    page.get_by_role("heading", level=1).click()
    page.evaluate(LISTEN)
    seating.join(code, ben)
    expect(page).to_have_title(re.compile("● Ben has sat down"))
    assert page.evaluate("window.rang")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page).to_have_title(re.compile("^Table"))

    seating.join(code, cleo)
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(3d|2d\s23h)$"))
    expect(button(page, "Next game")).to_be_hidden()
    lock_in(page)
    expect(button(page, "Next game")).to_be_visible()
    assert_accessible(page)
    button(page, "Next game").click()
    expect(page).to_have_url(f"{site.url}/t/{other}/")
    standing = page.get_by_role("switch", name="take the cheapest")
    standing.click()
    expect(standing).to_be_checked()
    make(other, Pick(1, 31))
    lock_in(page, 3)
    expect(page.locator("#log")).to_contain_text("3 fits nowhere and takes row 1")
    expect(page.locator("#prompt")).to_have_text("Choose a card.")


def test_a_stranger_takes_a_bots_seat_and_plays_the_next_deal(site, visitor):
    (ada,) = people(1)
    hands = [[11], [31], [51]]
    code = match(ada, "easy", "easy", hands=hands, rules={"deals": 2}, takeovers=True)
    page = visitor(phone=True)
    page.goto(f"{site.url}/t/{code}/")
    assert_accessible(page)
    page.get_by_label("Your name").fill("Gus")
    page.get_by_label("Seat", exact=True).select_option(label="Dot")
    button(page, "Take the seat").click()
    expect(page.locator("#takeover")).to_contain_text("you take over from Dot")
    make(code, Pick(0, 11))
    expect(page.locator("#hand [data-card]")).to_have_count(10)
    expect(page.locator("#takeover")).to_be_hidden()
    lock_in(page)
    expect(page.locator("#prompt")).to_contain_text("You play")
