"""A hand that stays put, one-tap play, the last card and the speed of the reveal."""

from django.utils import timezone
from playwright.sync_api import expect

from games.engine import Pick
from games.tables.schedule import bots_due_at
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.table_page import TablePage

HANDS = [[11, 12, 13], [31, 32, 33]]
# Counts the wake locks that the page holds, which a browser without a screen would refuse.
WAKE_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => {
    const lock = new EventTarget();
    lock.release = () => { locks -= 1; lock.dispatchEvent(new Event("release")); };
    locks += 1;
    return lock;
};"""


def stop_time(page):
    page.clock.pause_at(page.evaluate("() => Date.now()") / 1000 + 4)
    return page.clock


def choose_pace(table, *labels):
    table.from_menu("Pace")
    for label in labels:
        table.page.get_by_label(label).check()
    table.page.keyboard.press("Escape")


def test_no_card_moves_during_a_deal_even_after_a_reload(site, visitor):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, hands=[range(11, 21), range(31, 41)])
    table = TablePage.open(visitor(phone=True), site, code, ada)
    places = {card: table.card(card).bounding_box() for card in table.hand()}
    expect(table.waiting).to_have_text("Your move. Also to play: Ben")

    for turn, card in enumerate([11, 13, 15, 16, 20]):
        tables.make(code, Pick(1, 31 + turn))
        expect(table.waiting).to_have_text("Your move. The others are ready.")
        table.play(card)
        del places[card]
        table.expect_hand(places)
        assert {card: table.card(card).bounding_box() for card in places} == places
    table.page.reload()
    assert {card: table.card(card).bounding_box() for card in places} == places
    table.play(12)
    expect(table.waiting).to_have_text("Waiting for Ben.")


def test_one_tap_plays_only_what_was_meant_and_can_be_taken_back(site, visitor):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, hands=HANDS, rules={"deals": 2}, clock=300)
    table = TablePage.open(visitor(phone=True), site, code, ada)
    page, leaving = table.page, table.page.locator("#lock-in[data-ui-leaving]")
    choose_pace(table, "Play a card with one tap", "Play my last card for me")
    page.clock.install()
    page.reload()
    table.from_menu("Pace")
    expect(page.get_by_label("Play a card with one tap")).to_be_checked()
    assert_accessible(page)
    page.keyboard.press("Escape")
    clock = stop_time(page)

    clock.run_for(500)
    table.choose(13)
    expect(leaving).to_be_visible()
    clock.run_for(700)
    table.button("Take back").click()
    clock.run_for(2000)
    expect(table.lock_in_button).to_be_disabled()

    # The second half of a double tap slips to the next card.
    table.choose(11)
    table.choose(12)
    clock.run_for(1000)
    expect(table.prompt).to_have_text("You play 11.")

    # A double tap that was on its way when the turn changed
    tables.make(code, Pick(1, 31))
    table.expect_hand([12, 13])
    for _tap in range(2):
        clock.run_for(300)
        table.choose(13)
        expect(leaving).to_have_count(0)
    clock.run_for(2000)
    table.choose(12)
    clock.run_for(1000)
    expect(table.prompt).to_have_text("You play 12.")

    tables.make(code, Pick(1, 32))
    expect(leaving).to_be_visible()
    clock.run_for(400)
    expect(table.prompt).to_have_text("You play 13.")
    table.button("Take back").click()
    table.expect_asked("card")
    expect(leaving).to_have_count(0)

    # A card that is about to go stays out of the next deal, and so does the tap on the scores.
    clock.run_for(500)
    table.choose(13)
    expect(leaving).to_be_visible()
    tables.run_out_clock(code)
    expect(table.cards).to_have_count(10)
    clock.run_for(2000)
    table.cards.first.dblclick()
    expect(leaving).to_have_count(0)
    expect(table.toast).to_be_empty()
    assert tables.now(code).state.picks == ()


def test_a_quick_reveal_and_a_screen_that_stays_on(site, visitor):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, hands=HANDS)
    page = visitor()
    page.clock.install()
    page.add_init_script(WAKE_LOCKS)
    page.add_init_script("localStorage.setItem('nimmt.off', 'sound motion')")
    table = TablePage.open(page, site, code, ada, moving=True)
    expect(page.get_by_label("At once")).to_be_checked()
    expect(page.get_by_label("Sounds")).not_to_be_checked()
    choose_pace(table, "Quickly")
    clock = stop_time(page)

    table.play(11)
    tables.make(code, Pick(1, 31))
    expect(page.locator(".animation")).to_be_attached()
    clock.run_for(700)
    expect(page.locator(".animation")).to_have_count(0)

    assert page.evaluate("locks") == 1
    clock.fast_forward("11:00")
    assert page.evaluate("locks") == 0
    table.choose(12)
    assert page.evaluate("locks") == 1


def test_bots_pause_only_in_a_draft(db, settings):
    settings.BOT_PAUSE = 5
    (ada,), now = tables.people(1), timezone.now()
    code = tables.match(ada, "easy", hands=[[11], [2]])
    row = tables.play_until(code, lambda state: state.phase == "row")
    assert bots_due_at(row, now) == now

    code = tables.match(ada, "easy", rules={"dealing": "draft"})
    draft = tables.play_until(code, lambda state: state.awaited == (1,))
    assert (bots_due_at(draft, now) - now).seconds == 5
