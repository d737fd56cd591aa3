import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage
from tests.support.tables import play_out

pytestmark = pytest.mark.browser


def test_a_newcomer_plays_the_deal_with_a_break_and_sees_the_day_change(kernel, site, visitor):
    page = visitor(phone=True)
    page.emulate_media(reduced_motion="reduce")
    page.goto(site.url)
    page.get_by_role("link", name="Daily deal").click()
    assert_accessible(page)
    play = page.get_by_role("button", name="Play today")
    play.click()
    table = TablePage(page)
    table.expect_asked("card")
    hand = table.hand()
    expect(table.button("Hint")).to_have_count(0)
    table.button("Menu").click()
    page.get_by_role("link", name="Finish later").click()
    play.click()
    table.expect_hand(hand)
    page.locator(".site-notices").evaluate("notices => notices.innerHTML = '<p data-flash>Soon'")
    assert table.act()
    expect(page.locator("[data-flash]")).to_have_count(0)
    play_out(Table.objects.get().code)
    page.clock.install()
    page.get_by_role("link", name="Your result").click()

    expect(page.locator("#daily-score")).to_be_visible()
    expect(play).to_have_count(0)
    expect(page.locator("#daily-expert").get_by_role("img")).to_be_visible()
    expect(page.locator("#daily-choices")).to_contain_text("blunder")
    assert_accessible(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Nimmt daily deal")
    page.clock.fast_forward(25 * 3600 * 1000)
    expect(page.get_by_role("link", name="The new deal is here")).to_be_visible()
