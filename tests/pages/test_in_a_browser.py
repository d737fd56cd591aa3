import pytest
from playwright.sync_api import expect

from tests.support.access import assert_accessible
from tests.support.tables import lobby, people

BACKGROUND = "() => getComputedStyle(document.body).backgroundColor"
SCROLLS_SIDEWAYS = (
    "() => document.documentElement.scrollWidth > document.documentElement.clientWidth"
)


@pytest.mark.parametrize(("phone", "dark"), [(True, True), (False, False)])
def test_the_front_pages_are_accessible_and_fit_the_screen(site, visitor, phone, dark):
    lobby(*people(2), "easy", size=5, listed=True)
    page = visitor(phone=phone, dark=dark)
    for path in ("/", "/tables/new/", "/rules/", "/no/such/page/"):
        page.goto(site.url + path)
        for folded in page.locator("main summary").all():
            folded.click()
        assert not page.evaluate(SCROLLS_SIDEWAYS), path
        assert_accessible(page)
    # The menu lies over the page, so it is judged where it covers no button.
    page.locator("header summary").click()
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    assert_accessible(page)


def test_the_theme_follows_the_system_until_it_is_switched(site, visitor):
    page = visitor()
    page.goto(site.url)
    light = page.evaluate(BACKGROUND)
    page.emulate_media(color_scheme="dark")
    dark = page.evaluate(BACKGROUND)
    assert dark != light
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate(BACKGROUND) == light
    page.reload()
    assert page.evaluate(BACKGROUND) == light
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    assert page.evaluate(BACKGROUND) == dark


def test_the_language_switch_stays_on_the_page_and_german_fits_the_header(site, visitor):
    page = visitor(phone=True)
    page.goto(site.url + "/rules/")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.url == site.url + "/rules/"
    assert page.locator(".site-nav").evaluate("nav => nav.scrollWidth <= nav.clientWidth")
    brand, log_in, _ = (
        link.bounding_box() for link in page.locator(".brand, .site-account a").all()
    )
    assert brand["x"] + brand["width"] <= log_in["x"]


def test_a_form_still_works_after_another_tab_has_logged_in(site, visitor):
    first = visitor()
    first.goto(site.url + "/tables/new/")
    second = first.context.new_page()
    second.goto(site.url + "/tables/new/")
    for page in (second, first):
        page.get_by_role("button", name="Create table").click()
        expect(page.locator("#table-code")).to_be_visible()
