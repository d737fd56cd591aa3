"""From a match's results to the next evening."""

from playwright.sync_api import expect

from tests.support.access import assert_accessible
from tests.support.tables import match, people, play_out, session_cookie


def test_two_players_follow_each_other_and_meet_again(site, visitor):
    users = people(2)
    code = match(*users, hands=[[11], [5]])
    ended = play_out(code)
    ada, ben = pages = (
        visitor(permissions=["clipboard-read", "clipboard-write"]),
        visitor(phone=True),
    )
    for page, user, other in zip(pages, users, reversed(users), strict=True):
        name, value = session_cookie(user)
        page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
        page.goto(f"{site.url}/t/{code}/")
        page.get_by_role("button", name=f"Follow {other.name}").click()
        expect(page.get_by_role("button", name=f"Following {other.name}")).to_be_focused()
    ada.evaluate("delete Navigator.prototype.share")
    ada.get_by_role("link", name="Share").click()
    expect(ada.locator("#toasts")).to_contain_text("Link copied.")
    assert ada.evaluate("navigator.clipboard.readText()") == site.url + ended.get_absolute_url()

    ben.goto(f"{site.url}/puzzles/")
    ada.goto(f"{site.url}/friends/")
    expect(ada.locator("#group-friends")).to_contain_text("Here now")
    assert_accessible(ada)
    ada.get_by_role("button", name="Invite again").click()
    expect(ada.locator("#lobby-friends")).to_contain_text("Invited")
    assert_accessible(ada)

    strip = ben.locator(".strip")
    expect(strip).to_contain_text("Ada invites you to play")
    box = strip.bounding_box()
    assert box["y"] + box["height"] <= ben.locator("#bell").bounding_box()["y"]
    strip.get_by_role("button", name="Join").click()
    expect(ben.locator(".lobby-welcome")).to_contain_text("Waiting for Ada")
    expect(ada.locator("#lobby-friends li")).to_have_count(0)
    expect(strip).to_have_count(0)
