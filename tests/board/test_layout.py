"""Nothing covers what a player needs, and everything can be read, on any screen."""

import pytest
from playwright.sync_api import expect

from games.engine import Pick
from games.tutorial.views import STEPS
from tests.support import tables
from tests.support.geometry import faults_at
from tests.support.table_page import TablePage

SIZES = [(320, 568), (375, 553), (360, 640), (640, 280), (740, 360), (768, 1024), (1440, 900)]
NAMES = ["Gentle Rooster", "Gentle Robin", "Lucky Gecko", "Maximiliane", "Maximilian", "Bo"]


def second_turn(seats, **rules):
    """The first seat holds a card that fits nowhere, and a card of three digits."""
    people = [tables.person(name) for name in NAMES[: seats - 1]]
    hands = [[seat + 1, *range(seat + 11, 101, 10)] for seat in range(seats)]
    hands[0][-1] = 104
    code = tables.match(
        *people,
        *["easy"] * (seats - len(people)),
        rows=[[91], [101], [102], [103]],
        hands=hands,
        rules=rules,
        clock=300,
        tracker=True,
    )
    tables.make(code, Pick(0, 41))
    tables.play_until(code, lambda state: state.turn_number == 2)
    return code, people[0]


@pytest.mark.parametrize(("seats", "locale"), [(4, "en"), (10, "de")])
def test_a_turn_with_hints_and_a_lost_connection(kernel, site, visitor, seats, locale):
    code, user = second_turn(seats)
    table = TablePage.open(visitor(locale=locale), site, code, user)
    page, hint = table.page, table.page.locator(".hint")
    faults = {"turn": faults_at(page, SIZES, needed=["#prompt p", "#played li"])}

    page.locator("#ask-hint").click()
    expect(hint).to_be_visible()
    faults["hint"] = faults_at(page, SIZES, needed=[".hint"])

    table.play(1)
    table.expect_asked("locked")
    faults["locked"] = faults_at(page, SIZES, needed=["#prompt p"])
    tables.play_until(code, lambda state: state.phase == "row")
    table.expect_asked("row")
    page.locator("#ask-hint").click()
    expect(hint).to_be_visible()
    faults["row"] = faults_at(page, SIZES, needed=[".hint", "#played li"])

    page.locator("[data-dismiss-hint]").click()
    page.locator("#offline p").evaluate("banner => { banner.hidden = false; }")
    faults["offline"] = faults_at(page, SIZES, needed=["#offline p", "#prompt p", "#played li"])

    fonts = {"fontSizes": {"standard": 24}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", fonts)
    faults["large text"] = faults_at(page, SIZES, needed=["#prompt p"], may_scroll=True)
    assert {when: found for when, found in faults.items() if found} == {}


@pytest.mark.parametrize(("seats", "locale"), [(4, "de"), (10, "en")])
def test_open_hands_and_the_mountain(site, visitor, seats, locale):
    code, user = second_turn(seats, hands="open", fan_card="mountain")
    page = TablePage.open(visitor(locale=locale), site, code, user).page
    assert faults_at(page, SIZES, needed=["#prompt p"]) == {}

    expect(page.locator(".open-hands dd")).to_have_count(seats)

    (marker,) = tables.now(code).state.board.markers
    way = {-1: "up", 1: "down"}[marker.heading]
    expect(page.locator("#rows li").nth(marker.row).locator(f".way-{way}")).to_be_visible()


def test_flipped_cards_and_the_buffalo(site, visitor):
    page, people = visitor(locale="de"), tables.people(4)
    hands = [[21 + seat, 81 + seat] for seat in range(4)]
    flip = tables.match(*people, hands=hands, rules={"fan_card": "flip"})
    for seat in range(4):
        tables.make(flip, Pick(seat, 21 + seat, flipped=seat != 1))
    TablePage.open(page, site, flip, people[0])
    assert faults_at(page, SIZES, needed=["#played li"]) == {}
    expect(page.locator("#played small")).to_have_count(3)
    TablePage.open(page, site, flip, people[1])
    assert faults_at(page, SIZES, needed=["#flip span"]) == {}

    buffalo = tables.match(*people, rules={"coop": "buffalo"})
    tables.play_until(buffalo, lambda state: state.phase == "team")
    TablePage.open(page, site, buffalo)
    assert faults_at(page, SIZES, needed=[".special", "#played li"]) == {}


def test_every_lesson_of_the_tutorial(site, visitor):
    page = visitor(locale="de")
    faults = {}
    for step in STEPS[:-1]:
        page.goto(f"{site.url}/tutorial/?step={step}")
        faults[step] = faults_at(page, SIZES[:4], needed=[".coach"])
    assert {step: found for step, found in faults.items() if found} == {}
