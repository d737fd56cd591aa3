"""Firefox and WebKit play a match and open the main pages. The other tests use Chromium."""

import pytest

from games.models import Match
from tests.support import tables
from tests.support.events import Event
from tests.support.other_browsers import open_firefox, open_webkit
from tests.support.reviews import ROWS

PHONE, DESKTOP = (360, 640), (1280, 800)
SET_COOKIE = "(name, value) => document.cookie = `${name}=${value}; path=/`"
SHARE_OF_ROWS = """() => document.querySelector(".board").offsetHeight
    / document.querySelector(".play-board").offsetHeight"""
BROWSERS = [
    pytest.param(open_firefox, id="firefox", marks=pytest.mark.firefox),
    pytest.param(open_webkit, id="webkit", marks=pytest.mark.webkit),
]


def play(page, card):
    page.click(f'#hand [data-card="{card}"]')
    page.wait_for("#preview:not(:empty)")
    assert page.evaluate("() => document.getElementById('prompt').offsetHeight") == 1  # hidden
    page.click('#lock-in[aria-disabled="false"]')


@pytest.mark.parametrize("open_browser", BROWSERS)
def test_a_match_and_the_main_pages(open_browser, site, tmp_path):
    ada = tables.person("Ada", guest=True)
    code = tables.match(ada, "easy", rows=ROWS, hands=[[1, 21], [103, 104]])
    event = Event("Ben", "Cleo")
    with open_browser(tmp_path) as page:
        page.resize(*PHONE)
        page.goto(f"{site.url}/rules/")
        page.evaluate(SET_COOKIE, *tables.session_cookie(ada))
        page.goto(f"{site.url}/t/{code}/")
        page.wait_for('[data-connection="live"]')
        play(page, 1)
        page.wait_for(".play:not([data-ui-reveal]) [data-take-row]")
        page.click('[data-take-row="3"]')
        page.wait_for(".play:not([data-ui-reveal]) [data-asks=card]")
        page.resize(*DESKTOP)
        assert 0.95 < page.evaluate(SHARE_OF_ROWS) <= 1
        play(page, 21)
        page.wait_for(".play:not([data-ui-reveal]) #results", "Download record")
        page.wait_for("#results .is-you", "23")

        page.goto(f"{site.url}/t/{code}/screen/")
        page.wait_for('[data-connection="live"]', "Ada")
        page.resize(*PHONE)
        review = f"/matches/{Match.objects.get().slug}/review/"
        for path in [review, "/puzzles/", "/daily/", "/scorepad/", event.url, "/"]:
            page.goto(site.url + path)
            assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), path
        page.click("button", "Play against bots")
        page.wait_for('[data-connection="live"] #hand [data-card]')
        assert page.problems == []
