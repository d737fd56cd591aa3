import re

from playwright.sync_api import expect

from accounts import sanctions
from accounts.models import Note
from tests.moderation.steps import page_of
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.people import PASSWORD, set_policy
from tests.support.table_page import TablePage, log_in


def assert_well_made(page):
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), page.url


def type_in_chat(page, words):
    page.get_by_role("textbox", name="Message").fill(words)
    page.keyboard.press("Enter")


def submit(page, button, **fields):
    for name, value in fields.items():
        page.locator(f'main [name="{name}"]').fill(value)
    page.get_by_role("button", name=button, exact=True).click()


def test_a_report_leads_to_a_mute_on_the_players_open_page(site, visitor, ada, pest, moderator):
    code = tables.match(ada, pest)
    adas, pests = (TablePage.open(visitor(), site, code, user).page for user in (ada, pest))
    type_in_chat(pests, "You play like an oaf")
    adas.get_by_text("You play like an oaf").first.hover()
    adas.get_by_role("link", name="Report this message").click()
    assert_well_made(adas)
    submit(adas, "Send the report", comment="For the third time")
    expect(adas.locator("#chat")).to_contain_text("like an oaf")

    admin = visitor(dark=True)
    admin.goto(f"{site.url}/admin/")
    submit(admin, "Log in", username="Mo", password=PASSWORD)
    expect(admin.locator("#open-reports")).to_contain_text("like an oaf")
    assert_well_made(admin)
    admin.get_by_role("link", name="Message: Pest").click()
    assert_well_made(admin)
    admin.get_by_label("hide the message too").check()
    submit(admin, "Mute", reason="Insults")
    expect(admin.get_by_text("Done: Mute.")).to_be_visible()
    assert_well_made(admin)

    banner = pests.locator("#banners")
    expect(banner).to_contain_text(re.compile(r"You are muted.*1\sday.*Insults"))
    expect(banner.get_by_role("link", name="Appeal")).to_be_visible()
    expect(adas.locator("#chat")).not_to_contain_text("like an oaf")
    type_in_chat(pests, "Hello?")
    expect(pests.locator("#toasts")).to_contain_text("You are muted")

    admin.goto(site.url + page_of(pest))
    submit(admin, "Ban", reason="Again")
    expect(pests.locator("#banners")).to_contain_text("You are banned")
    expect(pests.locator("#hand")).to_have_count(0)
    assert tables.now(code).table.seat_of(pest.pk).covered


def test_a_new_password_takes_the_hand_off_another_devices_screen(site, visitor, ada, operator):
    other_device = TablePage.open(visitor(), site, tables.match(ada, "easy"), ada)
    expect(other_device.cards).to_have_count(10)
    set_policy(notice="The site is down for an hour on Sunday.")
    sanctions.impose(operator, ada, "warning", "Keep it friendly")
    Note.objects.create(user=ada, kind="report_upheld")
    phone = visitor(phone=True)
    log_in(phone, site, ada)
    phone.goto(f"{site.url}/accounts/settings/")
    assert_well_made(phone)
    phone.get_by_role("button", name="Got it").first.click()
    expect(phone.locator("#banners")).not_to_contain_text("warned")

    phone.get_by_role("link", name="Change: Password").click()
    submit(phone, "Change the password", password="a guess", new_password="short")
    expect(phone.get_by_text("That is not your current password.")).to_be_visible()
    assert_well_made(phone)
    submit(phone, "Change the password", password=PASSWORD, new_password="a herd of buffalo")

    expect(phone.get_by_text("logged out everywhere else")).to_be_visible()
    expect(other_device.cards).to_have_count(0)
