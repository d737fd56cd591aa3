import re

from playwright.sync_api import expect

from games.models import Review
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.reviews import ROWS
from tests.support.table_page import TablePage, play_to_the_end

# The review's process yields to everything else, and may have to wait for the kernel.
REVIEW_MS = 120_000


def test_finish_a_match_replay_it_review_it_and_retry_a_turn(site, visitor):
    ada = tables.person("Ada", guest=True)
    code = tables.match(ada, "easy", rows=ROWS, hands=[[1, 21, 56], [90, 103, 104]])
    page = visitor(phone=True, reduced_motion="reduce")
    table = TablePage.open(page, site, code, ada)
    table.play(56)
    table.expect_hand([1, 21])
    play_to_the_end(table)

    split = page.locator("#results #own-split")
    expect(split).to_contain_text(re.compile("The deal.*Choices.*Luck", re.S), timeout=REVIEW_MS)
    split.get_by_role("link", name="Try your mistakes again").click()
    expect(page.locator("#advice")).to_have_text("Which card would you choose now?")
    assert_accessible(page)
    page.locator(".moment-choices a").last.press("Enter")
    expect(page.locator("#attempt")).to_contain_text("No: the 56")

    page.goto(f"{site.url}/matches/")
    page.locator("[data-match]").click()
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.locator(".rows .card")).to_have_text([str(card) for row in ROWS for card in row])
    page.keyboard.press("End")
    expect(page.locator(".rows")).not_to_contain_text("55")
    page.get_by_role("link", name="Review", exact=True).click()

    expect(page.locator("#verdict")).to_contain_text("luck")
    assert Review.objects.get().attempts == 1
    moment = page.locator("#moment")
    expect(moment).to_contain_text(re.compile(r"Blunder\s+Deal 1, turn 1"))
    expect(moment).to_contain_text("The 56 goes to row 3, which is full.")
    expect(page.locator(".cause")).to_be_in_viewport(ratio=1)
    expect(page.locator(".rows")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("link", name="Deal 1, turn 2").click()
    expect(page.locator("#moment-title")).to_contain_text("turn 2")
    expect(page.locator("#moment-title")).to_be_focused()
    page.get_by_role("link", name="Previous mistake").click()
    expect(page.locator("#moment-title")).to_contain_text("turn 1")
    expect(page.locator("#said[aria-live]")).to_contain_text(re.compile("1 of .*Choosing the 56"))
    expect(page).to_have_url(re.compile(r"move=1$"))

    page.get_by_role("button", name="Retry from here").click()
    table.expect_connection("live")
    table.expect_hand([1, 21, 56])
    table.expect_rows(ROWS)
    table.play(21)
    table.expect_hand([1, 56])
