"""A table's page in a browser, as a player uses it."""

from playwright.sync_api import expect

from tests.support.tables import session_cookie

# Notes everything that the page gives a screen reader to say.
LISTEN = """() => {
    window.heard = [];
    new MutationObserver(records => records.forEach(record =>
        record.addedNodes.forEach(node => heard.push(node.textContent))
    )).observe(document.getElementById("voice"), {childList: true});
}"""


def log_in(page, site, user):
    name, value = session_cookie(user)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])


class TablePage:
    """`TablePage(page)` for a page that is at a table, or `TablePage.open` to go to one."""

    def __init__(self, page):
        self.page = page
        self.cards = page.locator("#hand [data-card]")
        self.lock_in_button = page.get_by_role("button", name="Lock in", exact=True)
        self.prompt = page.locator("#prompt [data-asks]")
        self.waiting = page.locator("#waiting")
        self.log = page.locator("#log")
        self.results = page.locator("#results")
        self.toast = page.locator("#toasts")

    @classmethod
    def open(cls, page, site, code, user=None, *, screen=False, connection="live", moving=False):
        """Cards that move cost much processor time, so they rest unless a test asks."""
        page.emulate_media(reduced_motion="no-preference" if moving else "reduce")
        if user:
            log_in(page, site, user)
        page.goto(f"{site.url}/t/{code}/{'screen/' if screen else ''}")
        table = cls(page)
        table.expect_connection(connection)
        return table

    def expect_connection(self, state):
        """Live, polling or offline."""
        expect(self.page.locator("body")).to_have_attribute("data-connection", state)

    def expect_asked(self, what):
        expect(self.prompt).to_have_attribute("data-asks", what)

    def expect_hand(self, cards):
        expect(self.cards).to_have_text([str(card) for card in cards])

    def expect_rows(self, rows):
        shown = self.page.locator("#rows .card")
        expect(shown).to_have_text([str(card) for row in rows for card in row])
        assert self.rows() == [list(row) for row in rows]

    def hand(self):
        return [int(text) for text in self.cards.all_text_contents()]

    def rows(self):
        rows = self.page.locator("#rows li").all()
        return [[int(text) for text in row.locator(".card").all_text_contents()] for row in rows]

    def seat(self, name):
        return self.page.locator("#seats li").filter(has_text=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def card(self, number):
        return self.page.locator(f'#hand [data-card="{number}"]')

    def choose(self, card):
        self.card(card).click()

    def play(self, card):
        self.choose(card)
        self.page.locator("#lock-in").click()

    def take_row(self, row):
        self.page.locator(f'[data-take-row="{row}"]').click()

    def from_menu(self, name):
        self.button("Menu").click()
        self.page.locator("#menu-dialog").get_by_role("button", name=name).click()

    def skip(self):
        self.page.keyboard.press("Escape")

    def asked(self):
        """What the table asks now, and the decision's name."""
        return tuple(self.prompt.evaluate("({dataset}) => [dataset.asks, dataset.decision]"))

    def act(self):
        """Make the move that is asked for, if one is, and wait until it counts."""
        asks, decision = self.asked()
        if asks == "card":
            self.play(self.hand()[0])
        elif asks == "row":
            self.page.locator("[data-take-row]").first.click()
        else:
            return False
        self.expect_answered(asks, decision)
        return True

    def expect_answered(self, asks, decision):
        question = f'#prompt [data-asks="{asks}"][data-decision="{decision}"]'
        expect(self.page.locator(question)).to_have_count(0)

    def listen(self):
        self.page.evaluate(LISTEN)

    def heard(self):
        """What was announced since `listen`, or since the last call."""
        return self.page.evaluate("() => heard.splice(0)")


def play_to_the_end(*tables):
    """Every page plays its lowest card, and takes the first row, until the results show."""
    while not all(table.results.count() for table in tables):
        if not any([table.act() for table in tables]):  # noqa: C419 (every page gets its turn)
            tables[0].page.wait_for_timeout(30)
    for table in tables:
        table.skip()
