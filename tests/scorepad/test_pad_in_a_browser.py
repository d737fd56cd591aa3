"""The pad on a phone beside the cards, with another that follows it."""

import pytest
from playwright.sync_api import expect

from games.models import Pad
from tests.support.access import assert_accessible

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def begin(page, site, *names):
    page.goto(f"{site.url}/scorepad/")
    page.get_by_label("Player 1", exact=True).focus()
    for name in names:
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    assert_accessible(page)
    press(page, "Start scoring")
    expect(page.locator("#pad h1")).to_have_text("Deal 1")


def test_keypad_cards_a_reload_and_a_follower(site, visitor):
    page, follower = visitor(phone=True), visitor()
    begin(page, site, "Ann", "Bo", "Cy", "Di")
    follower.goto(page.url)
    page.get_by_role("link", name="Enter deal 1").click()
    press(page, "1", "3", "Erase a digit", "2", "Next player")
    page.get_by_label("Tap the cards").check()
    press(page, "55, 7 heads", "10, 3 heads", "104, 1 head", "10, 3 heads")
    page.reload()
    press(page, "11, 5 heads", "Next player")
    expect(page.get_by_role("button", name="55, 7 heads")).to_be_disabled()
    assert_accessible(page)
    page.get_by_label("Keypad").check()
    press(page, "1", "7", "7", "Next player", "Save")
    expect(page.locator("#doubt")).to_contain_text("177 heads for Cy?")
    assert_accessible(page)
    press(page, "Save anyway")
    expect(follower.locator("#pad h1")).to_have_text("Di wins the game")
    assert Pad.objects.get().deals == [[12, 13, 177, 0]]
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Undo deal 1")
    expect(follower.locator("#pad h1")).to_have_text("Deal 1")


def test_by_keyboard_alone(site, visitor):
    page = visitor()
    begin(page, site, "Ann", "Bo", "Cy")
    page.get_by_role("link", name="Enter deal 1").press("Enter")
    expect(page.get_by_label("Ann")).to_be_focused()
    page.keyboard.type("14\n\n9\n")
    expect(page.locator("#pad h1")).to_have_text("Deal 2")
    assert Pad.objects.get().deals == [[14, 0, 9]]


def test_the_link_for_followers_is_copied(site, visitor):
    page = visitor(permissions=["clipboard-read", "clipboard-write"])
    begin(page, site, "Ann", "Bo")
    page.get_by_text("Let others follow").click()
    press(page, "Copy link")
    expect(page.locator("#toasts")).to_contain_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
