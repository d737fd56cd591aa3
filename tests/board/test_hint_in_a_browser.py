from playwright.sync_api import expect

from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage

ROWS = [[10], [30, 33, 35, 40, 44], [61], [80]]


def test_a_hint_marks_a_card_and_a_row_and_goes_with_its_decision(kernel, site, visitor):
    (ada,) = tables.people(1)
    code = tables.match(ada, "easy", rows=ROWS, hands=[[2, 11, 45], [62, 63, 64]], tracker=True)
    table = TablePage.open(visitor(phone=True), site, code, ada)
    page, hint = table.page, table.page.locator("#hint")
    table.listen()
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(hint).to_contain_text("risk of taking a row")
    best = page.locator('#hand [data-ui-hinted="best"]').get_attribute("data-card")
    assert best != "45"
    assert [words.split()[0] for words in table.heard()] == [best]
    assert_accessible(page)

    table.button("Compare every choice").click()
    expect(page.locator(".odds tbody tr")).to_have_count(3)
    assert_accessible(page)
    page.keyboard.press("Escape")
    table.button("Card tracker").click()
    expect(page.locator("#aid-dialog")).to_contain_text("You have not seen 93 cards")
    assert_accessible(page)
    page.keyboard.press("Escape")

    table.play(2)
    table.expect_asked("row")
    expect(hint).to_be_empty()
    page.keyboard.press("i")
    expect(hint).to_contain_text("Take row")
    page.locator('[data-take-row][data-ui-hinted="best"]').click()
    table.expect_asked("card")
    expect(page.locator("[data-ui-hinted]")).to_have_count(0)
