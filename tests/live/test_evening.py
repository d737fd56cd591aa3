"""People meet, talk and play."""

import re

from playwright.sync_api import expect

from accounts import blocks
from games.engine import Pick
from games.models import Match
from games.tables.chat import say
from games.tables.starting import start_match
from tests.support import tables
from tests.support.people import PASSWORD, set_policy
from tests.support.table_page import TablePage, play_to_the_end


def sign_up(page, site, name):
    page.goto(f"{site.url}/accounts/signup/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".site-user")).to_contain_text(name)
    page.goto(site.url)
    return TablePage(page)


def test_two_people_sign_up_play_to_the_target_with_bots_and_find_the_match(site, visitor):
    ada = sign_up(visitor(reduced_motion="reduce"), site, "Ada")
    ben = sign_up(visitor(phone=True), site, "Ben")
    ada.page.get_by_role("link", name="Create a table").first.click()
    ada.page.locator('[name=size][value="4"]').check()
    ada.page.get_by_text("More options").click()
    ada.page.locator("[name=target]").fill("10")
    ada.button("Create table").click()
    expect(ada.page).to_have_url(re.compile("/t/"))

    ben.page.goto(ada.page.url)
    ben.button("Sit down").click()
    expect(ada.page.locator("#lobby_seats")).to_contain_text("Ben")
    ada.page.get_by_label("Level of new bots").select_option("easy")
    ada.button("Fill with bots").click()
    expect(ben.page.locator("#lobby_seats")).to_contain_text("Dot")
    ada.button("Start").click()
    for table in (ada, ben):
        expect(table.cards).to_have_count(10)

    play_to_the_end(ada, ben)
    match = Match.objects.get()
    heads = sorted(match.players.values_list("heads", flat=True))
    assert len(heads) == 4
    assert heads[-1] >= 10
    for table in (ada, ben):
        expect(table.results.locator(".heads")).to_have_text([str(count) for count in heads])
        table.page.goto(f"{site.url}/matches/")
        expect(table.page.locator("[data-match]")).to_have_attribute("data-match", match.slug)


def test_chat_goes_from_the_lobby_to_the_table_and_stays_text(site, visitor):
    players = tables.people(2)
    code = tables.lobby(*players)
    ada = TablePage.open(visitor(), site, code, players[0])
    ben = TablePage.open(visitor(phone=True), site, code, players[1])
    box = ada.page.get_by_placeholder("Say something")

    box.fill("<b>moo</b>")
    box.press("Enter")
    expect(ben.page.locator("#chat li")).to_have_text("Ada: <b>moo</b>")
    expect(box).to_have_value("")

    box.press_sequentially("half a ")
    start_match(code, players[0].pk)
    expect(ada.cards).to_have_count(10)
    expect(ben.cards).to_have_count(10)
    unread = ben.page.get_by_role("img", name="New messages")
    expect(unread).to_be_hidden()
    tables.make(code, Pick(1, ben.hand()[0]))
    expect(ada.waiting).to_have_text("Your move. The others are ready.")
    ada.page.keyboard.type("thought\n")

    expect(unread).to_be_visible()
    ben.button("Chat").click()
    expect(ben.page.get_by_text("half a thought").first).to_be_visible()
    expect(unread).to_be_hidden()
    ben.button("Good luck!").click()
    expect(ada.page.locator("#chat li").last).to_have_text("Ben: Good luck!")
    ben.page.get_by_role("link", name="Report this message").first.click()
    expect(ben.page.get_by_text("<b>moo</b>")).to_be_visible()


def test_chat_follows_the_table_the_site_and_blocks(site, visitor):
    ada, ben, cleo = tables.people(3)
    code = tables.match(ada, ben, cleo, chat="phrases")
    say(code, ben, phrase="ouch")
    say(code, cleo, phrase="hello")
    blocks.block(ada, ben)
    page = visitor()

    TablePage.open(page, site, code)
    expect(page.locator("#chat li")).to_have_count(2)
    expect(page.locator("#chat-box")).to_be_hidden()

    table = TablePage.open(page, site, code, ada)
    expect(page.locator("#chat li")).to_have_text(["Cleo: Hello!"])
    expect(table.button("Good game!")).to_be_visible()
    expect(page.get_by_placeholder("Say something")).to_be_hidden()

    TablePage.open(page, site, tables.match(ada, cleo, chat="off"))
    expect(page.locator(".chat")).to_be_hidden()
    expect(page.locator("#chat-box")).to_be_hidden()
    set_policy(chat=False)
    TablePage.open(page, site, code)
    expect(page.locator(".chat")).to_be_hidden()
