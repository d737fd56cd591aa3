"""The page of an arranged table."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.tables import arranged
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage
from tests.support.tables import arrange, people, play_out

pytestmark = pytest.mark.browser


def open_table(visitor, site, code, user, **options):
    """The page's time stands still until the test lets it run."""
    page = visitor(**options)
    page.clock.pause_at(datetime.now(UTC) + timedelta(days=1))
    TablePage.open(page, site, code, user)
    return page


def test_the_results_lead_home(site, visitor):
    ada, ben = people(2)
    code = arrange(ada, ben)
    page = open_table(visitor, site, code, ada, phone=True)
    expect(page.locator("#pause")).to_have_count(0)
    play_out(code)
    expect(page.get_by_role("link", name="Standings")).to_be_visible()
    expect(page.locator("#rematch")).to_have_count(0)
    page.clock.run_for(15000)
    expect(page).to_have_url(f"{site.url}/rules/")


def test_one_can_stay_with_the_results(site, visitor):
    ada, ben = people(2)
    play_out(code := arrange(ada, ben, seed="one"))
    page = open_table(visitor, site, code, ben)
    page.get_by_role("button", name="Stay here").click()
    page.clock.run_for(15000)
    page.clock.resume()
    assert_accessible(page)
    expect(page.get_by_role("link", name="Standings")).to_be_focused()


def test_a_match_that_is_ended_leads_home(site, visitor):
    ada, ben = people(2)
    page = open_table(visitor, site, code := arrange(ada, ben), ben)
    arranged.end_now(code)
    expect(page.get_by_role("heading", name="The match is over.")).to_be_visible()
    page.clock.run_for(9000)
    expect(page).to_have_url(f"{site.url}/rules/")
