from playwright.sync_api import expect

from games.engine import Pick
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage

TV = {"width": 1920, "height": 1080}
ROWS = [[10, 11, 15, 22, 33], [40], [60], [90]]
# Notes each new thing that the show puts up, so that a slow test cannot miss a moment.
WATCH = """() => {
  window.seen = { backs: [0], moments: [] };
  const note = (list, value) => list.at(-1) === value || list.push(value);
  new MutationObserver(() => {
    note(seen.backs, document.querySelectorAll(".animation .back").length);
    const moment = document.querySelector("#moment:not([hidden])");
    if (moment) note(seen.moments, moment.textContent);
  }).observe(document.body, { subtree: true, childList: true });
}"""


def test_the_cards_turn_one_by_one_and_a_take_moves_the_race(site, visitor):
    players = tables.people(3)
    hands = [[34, 1], [41, 2], [61, 3]]
    code = tables.match(*players, rows=ROWS, hands=hands, rules={"target": 25})
    screen = TablePage.open(visitor(viewport=TV), site, code, screen=True, moving=True)
    page = screen.page
    expect(screen.waiting).to_be_in_viewport()
    expect(page.locator("#rows .full > div")).to_have_css("background-color", "rgb(138, 34, 12)")
    page.evaluate(WATCH)
    for seat, hand in enumerate(hands):
        tables.make(code, Pick(seat, hand[0]))

    expect(screen.seat("Ada")).to_have_css("--way", "0.8")
    expect(screen.seat("Ada")).to_have_attribute("data-ui-near", "")
    expect(screen.seat("Ben")).to_have_attribute("data-ui-leading", "")
    assert page.evaluate("seen") == {"backs": [0, 3, 2, 1, 0], "moments": ["AAda takes row 1!+20"]}


def test_without_motion_ten_seats_get_the_moment_the_podium_and_the_highlights(site, visitor):
    ada = tables.person("Ada")
    hands = [[card] for card in (34, 41, 42, 43, 61, 62, 63, 91, 92, 93)]
    code = tables.match(ada, *["easy"] * 9, rows=ROWS, hands=hands)
    screen = TablePage.open(visitor(viewport=TV), site, code, screen=True)
    page = screen.page
    expect(screen.seat("Pip")).to_be_in_viewport(ratio=1)
    expect(screen.seat("Pip")).to_contain_text("Easy bot")
    page.evaluate(WATCH)
    tables.play_out(code)

    expect(page.locator("#highlights")).to_contain_text("Ada took 20 heads at once.")
    assert page.evaluate("seen") == {"backs": [0], "moments": ["AAda takes row 1!+20"]}
    expect(page.locator(".podium li")).to_have_count(3)
    last = page.locator(".also-ran li").last
    expect(last).to_contain_text("Ada")
    expect(last).to_be_in_viewport(ratio=1)
    expect(page.locator("#moment")).to_be_hidden()
    assert_accessible(page)
