"""Two people at one table, each in their own language."""

from playwright.sync_api import expect

from games.tables.starting import start_match
from tests.support import tables
from tests.support.table_page import TablePage

ROWS = [[10, 12, 15, 20, 22], [30], [50], [70]]
HANDS = [[23, 44, 80], [3, 51, 71], [90, 91, 92]]
# German runs a third longer than English. This names the controls that it pushes off or bursts.
OVERFLOWING = """() => [...document.querySelectorAll("html, .btn, [data-take-row], #prompt")]
    .filter(element => element.checkVisibility())
    .filter(element => {
        const box = element.getBoundingClientRect();
        return box.left < 0 || box.right > 360 || box.bottom > 640
            || element.scrollWidth > element.clientWidth;
    })
    .map(element => element.innerText)"""


def test_each_player_gets_what_is_pushed_in_their_own_language(site, visitor):
    users = tables.people(2)
    code = tables.match(*users, "easy", rows=ROWS, hands=HANDS, clock=300, tracker=True)
    ada, ben = (
        TablePage.open(
            visitor(phone=True, locale=locale, reduced_motion="reduce"), site, code, user
        )
        for locale, user in zip(["en-GB", "de-AT"], users, strict=True)
    )
    ada.listen()
    ben.listen()
    _asks, first = ben.asked()

    ben.play(3)
    expect(ben.prompt).to_have_text("Du spielst die 3.")
    assert ben.page.evaluate(OVERFLOWING) == []

    ada.play(23)
    expect(ben.prompt).to_have_text("Deine 3 passt nirgends. Nimm eine Reihe.")
    expect(ada.waiting).to_have_text("Waiting for Ben to take a row.")
    assert ben.page.evaluate(OVERFLOWING) == []

    ben.take_row(2)
    expect(ada.prompt).to_have_text("Choose a card.")
    expect(ben.prompt).to_have_text("Wähle eine Karte.")
    expect(ada.log).to_contain_text("Ben: 3 fits nowhere and takes row 2, with 3 heads.")
    expect(ben.log).to_contain_text("Ben: Die 3 passt nirgends und nimmt Reihe 2 mit 3 Hornochsen.")
    expect(ada.log).to_contain_text("Bibi: ")
    expect(ada.page.locator("#seats")).to_contain_text("Easy bot")
    expect(ben.page.locator("#seats")).to_contain_text("Leichter Bot")
    assert "You took 14 heads." in " ".join(ada.heard())
    assert "Ada kassiert 14 Hornochsen." in " ".join(ben.heard())

    # A page that has fallen behind answers an earlier decision, and the socket says no.
    for table in (ada, ben):
        table.prompt.evaluate("(prompt, old) => { prompt.dataset.decision = old; }", first)
        table.play(table.hand()[0])
    expect(ada.toast).to_contain_text("Too late: the game has moved on.")
    expect(ben.toast).to_contain_text("Zu spät: Das Spiel ist schon weiter.")

    tables.play_out(code)
    expect(ada.results).to_contain_text("Rematch")
    expect(ben.results).to_contain_text("Ada kann eine Revanche starten.")
    assert ben.page.evaluate(OVERFLOWING) == []


def test_a_stage_that_is_pushed_whole_is_in_the_viewer_s_language(site, visitor):
    ada, ben = tables.people(2)
    code = tables.lobby(ada, ben)
    table = TablePage.open(visitor(locale="de"), site, code, ben)
    start_match(code, ada.pk)
    expect(table.page.locator("#lock-in")).to_have_attribute("data-locked", "Festgelegt")
    expect(table.button("Menü")).to_be_visible()
