"""The table by keyboard and screen reader, and on screens of every size."""

import pytest
from playwright.sync_api import expect

from games.engine import Pick
from games.tables.chat import say
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage

ROWS = [[10, 12, 15, 20, 22], [30], [50], [70]]
HANDS = [[3, 25, 44], [23, 51, 71]]
OUT_OF_SIGHT = """() => [...document.querySelectorAll(":is(#rows, #hand, #seats) li, #lock-in")]
    .map(element => element.getBoundingClientRect())
    .filter(({x, y, right, bottom}) => Math.min(x, y, innerWidth - right, innerHeight - bottom) < 0)
    .length"""
SCROLLS = """() => document.documentElement.scrollHeight > innerHeight
    || document.documentElement.scrollWidth > innerWidth"""


def focused(table):
    return table.page.evaluate("() => document.activeElement.textContent.trim()")


def test_a_reveal_is_announced_once_focus_stays_and_keys_read_out(site, visitor):
    user, ben = tables.people(2)
    code = tables.match(user, ben, rows=ROWS, hands=HANDS, clock=300)
    ada = TablePage.open(visitor(), site, code, user)
    keys = ada.page.keyboard
    ada.listen()

    ada.play(44)
    ada.expect_asked("locked")
    tables.make(code, Pick(1, 23))
    ada.expect_hand([3, 25])
    tables.make(code, Pick(1, 51))
    expect(ada.waiting).to_have_text("Your move. The others are ready.")
    assert ada.heard() == ["Turn 1. Your 44 went to row 2. Ben took 14 heads."]
    expect(ada.page.locator("#lock-in")).to_be_focused()

    for key in "hhs2":
        keys.press(key)
    assert ada.heard() == [
        "Your hand: 3, 25.",
        "Your hand: 3, 25.",
        "Ada, 0 heads. Ben, 14 heads.",
        "Row 2: 30, 44. 8 heads. Room for 3 more.",
    ]
    for key in "rtp":
        keys.press(key)
    rows, time, previous = ada.heard()
    assert rows.startswith("Row 1: 23. 1 head. Room for 4 more. Row 2: 30, 44.")
    assert time.startswith("Seconds left: ")
    assert "Your move. The others are ready." in time
    assert previous.endswith("Ada: 44 follows 30 in row 2, the closest below it.")

    ada.page.get_by_placeholder("Say something").press_sequentially("hrst 1l")
    assert ada.heard() == []
    ada.button("Menu").click()
    ada.page.get_by_label("Shortcut keys").uncheck()
    keys.press("Escape")
    keys.press("h")
    assert ada.heard() == []


def test_a_whole_match_by_keyboard(site, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(site.url)
    table, keys = TablePage(page), page.keyboard

    def tab_to(text):
        for _stop in range(40):
            keys.press("Tab")
            if focused(table) == text:
                return keys.press("Enter")
        pytest.fail(f"Tab never reaches {text}")

    tab_to("Play against bots")
    table.expect_connection("live")
    while (question := table.asked())[0] != "over":
        if question[0] == "card":
            keys.press("ArrowRight")
            if len(table.hand()) % 2:
                keys.press("l")
            else:
                tab_to("Lock in")
        elif question[0] == "row":
            keys.press("2")
            keys.press("Enter")
        table.expect_answered(*question)
        assert page.evaluate("() => document.activeElement !== document.body")

    expect(page.locator("#results-title")).to_be_focused()
    tab_to("Rematch")
    expect(table.cards).to_have_count(10)


@pytest.mark.parametrize("dark", [False, True], ids=["phone-light", "desktop-dark"])
def test_every_state_passes_axe(site, visitor, dark):
    user, ben = tables.people(2)
    rules = {"deals": 1, "fan_card": "even-odd", "hands": "open"}
    code = tables.match(user, ben, rows=ROWS, hands=HANDS, rules=rules, clock=300)
    say(code, ben, text="Good luck")
    page = visitor(phone=not dark, dark=dark)
    ada = TablePage.open(page, site, code, user)

    ada.choose(3)
    assert_accessible(page)
    ada.lock_in_button.click()
    ada.expect_asked("locked")
    assert_accessible(page)
    tables.make(code, Pick(1, 51))
    ada.expect_asked("row")
    assert_accessible(page)
    ada.from_menu("Pause")
    ada.expect_asked("paused")
    if not dark:
        ada.button("Chat").click()
    assert_accessible(page)
    ada.skip()
    ada.button("Resume").click()
    ada.expect_asked("row")

    tables.play_out(code)
    expect(ada.results).to_be_visible()
    assert_accessible(page)
    for dialog in ("Light or dark", "Scores", "Rules", "Keys"):
        if dialog == "Light or dark":
            ada.button("Menu").click()
        else:
            ada.from_menu(dialog)
        assert_accessible(page)
        ada.skip()

    running = tables.match(ben, "easy")
    for screen in (False, True):
        TablePage.open(page, site, running, screen=screen)
        assert_accessible(page)


def test_ten_seats_fit_every_screen_without_scrolling(site, visitor):
    user = tables.person("Wolfgang-Amadeus-XVI")
    code = tables.match(user, *["easy"] * 9, rules={}, clock=300)
    tables.play_until(code, lambda state: state.deal_number == 2)
    table = TablePage.open(visitor(), site, code, user)
    table.choose(table.hand()[0])
    sizes = [(360, 640), (360, 560), (640, 360), (768, 1024), (1024, 600), (1920, 1080)]
    for width, height in sizes:
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.page.evaluate(OUT_OF_SIGHT) == 0, (width, height)
        assert not table.page.evaluate(SCROLLS), (width, height)
        assert table.page.locator("#rows .card").first.bounding_box()["width"] >= 34


def test_the_first_load_is_under_150_kb(site, visitor):
    user = tables.person("Ada")
    code = tables.match(user, *["easy"] * 9, tracker=True)
    table = TablePage.open(visitor(phone=True), site, code, user)
    table.page.wait_for_load_state("networkidle")
    sizes = table.page.evaluate("() => performance.getEntries().map(e => e.transferSize ?? 0)")
    print("first load:", sum(sizes))
    assert 30_000 < sum(sizes) < 150_000
