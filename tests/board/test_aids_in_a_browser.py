"""What the table shows beside the cards stays true, and in sight."""

from playwright.sync_api import expect

from games.engine import Pick
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage
from tests.support.tables import make, now, people


def test_an_open_tracker_follows_the_reveal_and_closes_at_the_end(site, visitor):
    ada, ben = people(2)
    rules = {"hands": "open", "deals": 1}
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]], rules=rules, tracker=True)
    table = TablePage.open(visitor(phone=True), site, code, ada)
    table.button("Card tracker").click()
    held = table.page.locator(".tracker .held")
    expect(held).to_have_text(["31", "32"])
    assert_accessible(table.page)
    make(code, Pick(0, 11))
    make(code, Pick(1, 31))
    expect(held).to_have_text(["32"])
    expect(table.button("Close")).to_be_focused()
    tables.play_out(code)
    expect(table.page.locator("#aid-dialog")).to_be_hidden()


def test_a_special_card_opened_before_the_reveal_can_be_used_after_it(site, visitor):
    ada, ben = people(2)
    hands, rows = [[15, 16], [31, 32], [51, 52]], [[1, 2, 3, 4, 6], [30], [50], [70]]
    rules = {"coop": "buffalo"}
    code = tables.match(ada, ben, rules=rules, rows=rows, hands=hands, specials=["stop"])
    table = TablePage.open(visitor(phone=True), site, code, ada)
    expect(table.prompt).to_have_text("Choose a card. Your heads count double.")
    table.button("Stop").click()
    expect(table.page.locator("#aid-dialog")).to_contain_text("after the reveal")
    make(code, Pick(0, 15))
    make(code, Pick(1, 31))
    table.page.get_by_role("radio", name="Row 4:").check()
    table.button("Use this card").click()
    table.button("Place all").click()
    expect(table.page.locator("#progress")).to_contain_text("Team 5×2=10, buffalo 0")


def test_the_last_turn_of_a_deal_is_acted_out_before_the_next_draft(site, visitor):
    ada, ben = people(2)
    rules, rows = {"dealing": "draft", "deals": 2}, [[1], [5], [10], [15]]
    code = tables.match(ada, ben, rules=rules, rows=rows, hands=[[6], [16]])
    make(code, Pick(1, 16))
    table = TablePage.open(visitor(phone=True), site, code, ada, moving=True)
    page = table.page
    table.play(6)
    expect(page.locator(".animation .card", has_text="16")).to_be_visible()
    table.skip()
    expect(page.get_by_role("radio")).to_have_count(24)
    expect(page.locator("#rows")).to_be_hidden()
    assert now(code).state.phase == "draft"


def test_the_totals_stay_on_a_phone_after_many_deals(site, visitor):
    players = tables.person("Maximiliane Wolkenst"), tables.person("Ben")
    code = tables.match(*players, rules={"deals": 9})
    tables.play_until(code, lambda state: len(state.scores) == 8)
    table = TablePage.open(visitor(phone=True), site, code, players[0])
    table.from_menu("Scores")
    for cell in table.page.locator(".sheet tr > :is(:first-child, :last-child)").all():
        expect(cell).to_be_in_viewport(ratio=0.95)
