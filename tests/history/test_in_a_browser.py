import json
import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from accounts.models import Sanction, User
from games.engine.record import read_record
from games.models import Rating
from tests.history.staging import BY_HAND, RATED, finish
from tests.support import tables as staged
from tests.support.access import assert_accessible
from tests.support.programs import program


def page_of(user, visitor, site, **options):
    page = visitor(**options)
    name, value = staged.session_cookie(user)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    return page


def assert_fits_and_is_accessible(page):
    assert (
        page.evaluate("() => document.documentElement.scrollWidth") <= page.viewport_size["width"]
    )
    assert_accessible(page)


def test_a_match_is_found_downloaded_and_replayed(site, visitor):
    ada, ben = staged.people(2)
    hands = [[11, 12], [98, 99]]
    staged.play_out(staged.match(ada, ben, hands=hands, rules={"deals": 2}, **RATED))
    page = page_of(ada, visitor, site)
    page.goto(f"{site.url}/matches/")
    page.get_by_text("Filter", exact=True).click()
    page.get_by_label("Opponent").fill("ben")
    page.get_by_role("button", name="Show matches").click()
    page.wait_for_url(re.compile("opponent=ben"))
    assert_fits_and_is_accessible(page)
    page.locator("[data-match]").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download record").click()
    assert read_record(download.value.path().read_bytes()).seats == ("Ada", "Ben")

    page.get_by_role("link", name="Replay").click()
    page.wait_for_load_state()
    position = page.locator("#position")
    expect(position).to_contain_text("98")
    page.get_by_label("Cards to show").press("ArrowDown")
    expect(position).not_to_contain_text("98")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"step=1&seat=1$"))
    page.keyboard.press("ArrowLeft")

    next_card = page.get_by_role("link", name="Next card")
    next_card.click()
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"\?deal=1&turn=1&step=2&seat=1$"))
    expect(page.locator("#said")).to_contain_text("follows 10 in row 1")
    expect(next_card).to_be_focused()
    page.keyboard.press("PageDown")
    page.keyboard.press("Shift+ArrowRight")
    expect(page).to_have_url(re.compile(r"\?deal=2&turn=2&seat=1$"))
    page.reload()
    expect(position).to_contain_text("Deal 2, turn 2")

    slider, autoplay = page.get_by_role("slider"), page.get_by_role("button", name="Autoplay")
    slider.fill(str(int(slider.get_attribute("max")) - 2))
    expect(position).to_contain_text("Deal 2, turn 10")
    autoplay.click()
    expect(position).to_contain_text(re.compile("won|shared the win"))
    expect(autoplay).to_have_attribute("aria-pressed", "false")
    assert_fits_and_is_accessible(page)


def test_days_are_the_visitors_own(site, visitor):
    ada = staged.person("Ada")
    finish([ada, "easy"], [3, 9], rated=True)
    late = datetime(2026, 2, 28, 23, 30, tzinfo=UTC)
    ada.played.update(ended_at=late)
    User.objects.update(date_joined=late)
    Sanction.objects.create(user=ada, kind="warning", reason="Rude", created_at=late)
    page = page_of(ada, visitor, site, timezone_id="Asia/Tokyo")
    page.goto(f"{site.url}/players/{ada.pk}/")
    for part in (".chart-plot", ".chart-table"):
        expect(page.locator(part)).to_contain_text("Mar 1, 2026")
    expect(page.get_by_text("Here since March 2026")).to_be_visible()
    page.goto(f"{site.url}/accounts/sanctions/")
    expect(page.locator("time")).to_have_text("Mar 1, 2026")


def test_profile_leaderboard_and_upload_on_a_dark_phone(site, visitor):
    ada, ben = staged.people(2)
    match = finish([ada, ben, staged.person("W" * 24)], [3, 9, 20], covered=[2], rated=True)
    Rating.objects.exclude(user=ben).update(matches=10)
    page = page_of(ada, visitor, site, phone=True, dark=True)
    for path in (match.get_absolute_url(), "/leaderboard/", f"/players/{ada.pk}/"):
        page.goto(site.url + path)
        assert_fits_and_is_accessible(page)

    page.get_by_role("link", name="Uploads").click()
    for data in (b'{"format": ', json.dumps(BY_HAND).encode("utf-16")):
        file = {"name": "evening.json", "mimeType": "application/json", "buffer": data}
        page.get_by_label("Record file").set_input_files(file)
        page.get_by_role("button", name="Upload").click()
        if data.startswith(b"{"):
            expect(page.get_by_text("evening.json: The text is cut off")).to_be_visible()
            assert_fits_and_is_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete upload").click()
    expect(page.get_by_text("The upload is deleted.")).to_be_visible()


def test_a_rivals_mark_does_not_break_its_name_on_a_phone(site, visitor):
    ada, ben = staged.people(2)
    finish([ada, program(ben, "Learner", online=False)], [3, 9])
    page = page_of(ada, visitor, site, phone=True, locale="de")
    page.goto(f"{site.url}/players/{ada.pk}/")
    name = page.locator("th").get_by_role("link", name="Learner")
    assert name.bounding_box()["height"] < 30


def test_a_replays_names_keep_clear_of_their_scores_on_a_phone(site, visitor):
    (ada,) = staged.people(1)
    staged.play_out(staged.match(ada, "medium", "expert", rules={"deals": 1}))
    page = page_of(ada, visitor, site, phone=True, locale="de")
    page.goto(f"{site.url}{ada.played.get().match.get_absolute_url()}replay/")
    names = page.locator(".position-scores .whole-name")
    spilt = names.evaluate_all("all => all.map(each => each.scrollWidth > each.clientWidth)")
    assert spilt == [False] * 3
