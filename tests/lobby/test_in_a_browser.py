from playwright.sync_api import expect

from games.models import Table
from games.tables import seating, starting
from tests.support.access import assert_accessible
from tests.support.tables import lobby, now, people, person, play_out, session_cookie


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seats(page):
    return page.get_by_role("list", name="Seats")


def open_as(user, page, site, code):
    name, value = session_cookie(user)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}/t/{code}/")
    return page


def test_from_the_home_page_to_a_match_with_a_friend_and_bots(site, visitor):
    host, friend = visitor(), visitor(phone=True, dark=True)
    friend.goto(site.url)
    host.goto(site.url)
    host.get_by_role("link", name="Create a table").click()
    host.get_by_role("radio", name="Quick").check()
    host.get_by_role("radio", name="5", exact=True).check()
    host.get_by_label("Your name").fill("Ada")
    button(host, "Create table").dblclick()
    expect(host.locator("#table-link")).to_contain_text(f"{site.url}/t/")
    expect(host.locator("#table-code")).to_have_text(Table.objects.get().code)

    friend.get_by_role("link", name="Ada’s table").click()
    friend.get_by_label("Your name").fill("Admin")
    host.get_by_label("Level of new bots").select_option("expert")
    button(host, "Add a bot").click()
    expect(seats(friend)).to_contain_text("Expert bot")
    button(friend, "Sit down").click()
    expect(friend.locator("#toasts")).to_contain_text("Choose another.")
    assert_accessible(friend)
    friend.get_by_label("Your name").fill("Ben")
    button(friend, "Sit down").click()
    expect(friend.get_by_text("Waiting for Ada to start.")).to_be_visible()

    host.get_by_role("link", name="Change options").click()
    host.get_by_text("More options").click()
    host.get_by_label("Chat").select_option("phrases")
    expect(friend.get_by_placeholder("Say something")).to_be_visible()
    button(host, "Save").click()
    expect(friend.locator("#toasts")).to_contain_text("The host has changed")
    expect(friend.get_by_placeholder("Say something")).to_be_hidden()

    expect(seats(host)).to_contain_text("Ben")
    host.get_by_label("Bot in seat 2").select_option("random")
    expect(seats(friend)).to_contain_text("Random bot")
    assert_accessible(host)
    host.get_by_label("Level of new bots").select_option("easy")
    button(host, "Fill with bots").press("Enter")
    expect(host.locator("#voice")).to_contain_text("Dot has sat down.")
    button(host, "Start").press("Enter")
    for page in (host, friend):
        expect(page.locator("#hand [data-card]")).to_have_count(10)
    table = now(Table.objects.get().code).table
    sitters = [seat.bot or seat.name for seat in table.seats]
    assert sitters == ["Ada", "random", "Ben", "easy", "easy"]


def test_the_create_form_explains_a_mix_as_it_is_chosen(site, visitor):
    page = visitor()
    page.goto(site.url + "/tables/new/")
    preview = page.locator("#table-preview")
    page.get_by_role("radio", name="Both ends").check()
    expect(preview).to_contain_text("Both row ends")
    page.get_by_text("More options").click()
    page.get_by_label("Fan card").select_option("flip")
    expect(preview).to_contain_text("cannot be combined")
    button(page, "Create table").click()
    expect(preview.locator("p")).to_be_focused()
    assert_accessible(page)
    page.get_by_role("radio", name="Family").check()
    page.get_by_label("Rated").check()
    for words in ("Match to 40", "Rated", "1 minute a move", "No hints"):
        expect(preview).to_contain_text(words)


def test_joining_and_watching_at_once_holds_one_seat_in_every_tab(site, visitor):
    code = lobby(*people(1), size=4)
    page = visitor()
    page.goto(site.url)
    page.get_by_label("Join with a code").fill(code.lower())
    page.keyboard.press("Enter")
    button(page, "Watch").click()
    expect(page.get_by_label("Your name")).to_be_hidden()
    button(page, "Play instead").click()
    page.get_by_label("Your name").fill("Ben")
    page.evaluate(
        "ids => ids.forEach(id => document.getElementById(id).click())",
        ["lobby-sit", "lobby-watch", "lobby-sit"],
    )
    expect(button(page, "Leave")).to_be_visible()
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    assert [seat.name for seat in now(code).table.seats] == ["Ada", "Ben"]
    second_tab.once("dialog", lambda question: question.accept())
    button(second_tab, "Leave").click()
    expect(button(page, "Sit down")).to_be_visible()
    second_tab.wait_for_url(site.url + "/")


def test_the_host_locks_removes_and_hands_over(site, visitor):
    ada, ben, cleo = people(3)
    code = lobby(ada, ben, cleo, size=4)
    host, heir = (open_as(user, visitor(), site, code) for user in (ada, ben))
    button(host, "Lock table").click()
    expect(heir.get_by_text("Locked", exact=True)).to_be_visible()
    expect(button(host, "Unlock table")).to_be_focused()
    host.on("dialog", lambda dialog: dialog.accept())
    button(host, "Remove Cleo").click()
    expect(seats(heir)).not_to_contain_text("Cleo")
    expect(button(host, "Add a bot")).to_be_focused()
    button(host, "Let Cleo back in").click()
    expect(button(host, "Let Cleo back in")).to_have_count(0)
    button(host, "Unlock table").click()
    expect(button(host, "Lock table")).to_be_visible()
    button(host, "Leave").click()
    expect(button(heir, "Start")).to_be_visible()
    host.wait_for_url(site.url + "/")


def test_a_screen_that_may_not_show_the_match_comes_back_with_the_lobby(site, visitor):
    ada, ben = people(2)
    code = lobby(ada, ben, spectators=False, rules={"deals": 1})
    screen = visitor()
    screen.goto(f"{site.url}/t/{code}/screen/")
    starting.start_match(code, ada.pk)
    expect(screen.get_by_text("This screen comes back by itself")).to_be_visible()
    play_out(code)
    starting.reopen_lobby(code, ada.pk)
    expect(screen.get_by_role("img", name="QR code")).to_be_visible()


def test_the_big_screen_invites_and_shows_who_arrives(site, visitor):
    rules = {"deck": "trimmed", "fan_card": "mountain", "hands": "open", "practice_deal": True}
    code = lobby(*people(9), size=10, rules=rules, tracker=True, clock=30, chat="phrases")
    screen = visitor(viewport={"width": 1280, "height": 720})
    screen.goto(f"{site.url}/t/{code}/screen/")
    expect(screen.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    seating.join(code, person("Zoë"))
    expect(seats(screen)).to_contain_text("Zoë")
    expect(screen.get_by_role("heading", name="Scan to watch")).to_be_visible()
    assert screen.evaluate("document.documentElement.scrollHeight") == 720
    assert_accessible(screen)
