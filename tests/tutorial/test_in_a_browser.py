from playwright.sync_api import expect

from accounts.models import User
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage


def test_a_newcomer_plays_the_tutorial_and_goes_on_to_the_bots(site, visitor):
    page = visitor(phone=True, reduced_motion="reduce")
    page.goto(f"{site.url}/tutorial/")
    table, coach = TablePage(page), page.locator("#coach")
    assert_accessible(page)
    expect(table.button("Chat")).to_be_hidden()
    table.play(90)
    expect(table.toast).to_contain_text("Start with the 29")
    for card, next_task in [(29, "row 1?"), (19, "your 82"), (82, "nowhere"), (3, "fewest heads")]:
        table.play(card)
        expect(coach).to_contain_text(next_task)
    page.reload()
    expect(coach).to_contain_text("fewest heads")
    table.take_row(3)
    expect(table.toast).to_contain_text("Another row is cheaper")
    table.take_row(2)
    expect(coach).to_contain_text("stays clear")
    expect(table.toast).to_be_empty(timeout=2000)  # sooner than it would fade by itself
    table.play(64)
    expect(coach).to_contain_text("last card")
    table.play(90)
    expect(table.results).to_contain_text("You win!")
    expect(page.locator(".coach")).to_be_hidden()
    assert_accessible(page)
    assert not User.objects.exists()
    table.button("Play against bots").click()
    expect(table.cards).to_have_count(10)
