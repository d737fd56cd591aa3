"""Which keys are a move, and which never are."""

import pytest
from playwright.sync_api import expect

from games.tables.starting import start_match
from tests.support import tables
from tests.support.table_page import TablePage
from tests.support.tables import now, people


def start_while_typing(site, page, ada, other):
    code = tables.lobby(ada, other)
    table = TablePage.open(page, site, code, ada)
    page.locator("#chat-box input").click()
    page.keyboard.type("all,")
    start_match(code, ada.pk)
    table.expect_asked("card")
    page.keyboard.type(" good luck, all")
    return code, table


@pytest.mark.parametrize("phone", [True, False])
def test_a_message_goes_on_across_the_start(site, visitor, phone):
    page = visitor(phone=phone)
    code, _table = start_while_typing(site, page, *people(2))
    page.keyboard.press("Enter")
    expect(page.locator("#chat li")).to_have_text(["Ada: all, good luck, all"])
    assert now(code).state.picks == ()


def test_typing_is_no_move_when_the_match_has_no_chat(site, visitor):
    page = visitor()
    _code, table = start_while_typing(site, page, *people(1), "easy")
    expect(table.toast).to_contain_text("Press Escape")
    expect(page.locator('#hand [aria-pressed="true"]')).to_have_count(0)
    for key in ("Escape", "c", "Space", "l"):
        page.keyboard.press(key)
    expect(table.cards).to_have_count(9)


def test_shortcuts_work_on_other_layouts(site, visitor):
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]])
    table = TablePage.open(visitor(), site, code, ada)
    keyboard = table.page.context.new_cdp_session(table.page)

    def press(key, place):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": place})

    table.choose(12)
    press("д", "KeyL")
    table.expect_asked("locked")
    press("и", "KeyB")
    table.expect_asked("card")
    table.listen()
    press("é", "Digit2")  # French
    press("n", "KeyL")  # Dvorak, where the letter counts and not its place
    assert [words[:9] for words in table.heard()] == ["Row 2: 30"]
    expect(table.lock_in_button).to_be_visible()


def test_a_refusal_of_the_socket_itself_is_shown(site, visitor):
    ada, ben = people(2)
    table = TablePage.open(visitor(), site, tables.match(ada, ben), ada)
    table.page.evaluate(
        "detail => document.dispatchEvent(new CustomEvent('table:answer', {detail}))",
        {"type": "refused", "message": "Too many messages."},
    )
    expect(table.toast).to_have_text("Too many messages.")
