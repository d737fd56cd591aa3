"""Each kind of decision that a variant adds, on a phone."""

import pytest
from playwright.sync_api import expect

from games.engine import Pick, PlaceNext, view_for
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.geometry import faults_at
from tests.support.people import client_of, text
from tests.support.table_page import TablePage
from tests.support.tables import make, now, people

BUFFALO = {"coop": "buffalo"}


def open_on_phone(visitor, site, code, user):
    return TablePage.open(visitor(phone=True), site, code, user)


def test_a_draft_by_touch_and_by_keyboard(site, visitor):
    (ada,) = people(1)
    code = tables.match(ada, "easy", rules={"dealing": "draft", "deals": 1})
    table = open_on_phone(visitor, site, code, ada)
    page, offer = table.page, table.page.get_by_role("radio")
    expect(offer).to_have_count(24)
    page.get_by_role("radio", name="17").dblclick()
    assert now(code).state.hands == ((), ())
    table.listen()
    table.button("Take card").click()
    expect(offer).to_have_count(22)
    assert "Bibi took" in table.heard()[-1]
    assert_accessible(page)
    for left in range(22, 4, -2):
        expect(offer).to_have_count(left)
        table.expect_asked("draft")
        for key in ("c", "Space", "l"):
            page.keyboard.press(key)
    table.expect_asked("card")
    assert 17 in now(code).state.hands[0]
    table.expect_hand(now(code).state.hands[0])
    table.expect_rows(now(code).state.board.rows)


def test_a_flipped_card_goes_first_once_a_deal(site, visitor):
    (ada,) = people(1)
    rules = {"fan_card": "flip", "deals": 1}
    code = tables.match(ada, "easy", hands=[[7, 81, 92], [100, 101, 102]], rules=rules)
    table = open_on_phone(visitor, site, code, ada)
    box = table.page.locator("#flip input")
    table.choose(7)
    expect(box).to_be_disabled()
    table.choose(81)
    table.page.get_by_label("Flip to 18").check()
    assert_accessible(table.page)
    table.lock_in_button.click()
    table.expect_hand([7, 92])
    expect(box).to_have_count(0)
    assert now(code).state.turns[0].picks[0] == Pick(0, 81, flipped=True)


def use(table, name, *, card=None, row=None):
    dialog = table.page.locator("#aid-dialog")
    decision = table.asked()[1]
    table.page.locator("#specials").get_by_role("button", name=name).click()
    # Until it opens, the dialog still holds the last card's form.
    expect(dialog.get_by_role("heading", name=name)).to_be_visible()
    if card:
        dialog.locator(f'[name="card"][value="{card}"]').check()
    if row:
        dialog.get_by_role("radio", name=f"Row {row}:").check()
    if name == "Sort":
        dialog.get_by_role("button", name="Place 12 later").press("Enter")
    if name in ("Sort", "Push"):
        assert_accessible(table.page)
    dialog.get_by_role("button", name="Use this card").click()
    table.expect_answered("team", decision)


def test_the_team_uses_all_eight_special_cards(site, visitor):
    (ada,) = people(1)
    code = tables.match(
        ada,
        *["easy"] * 4,
        rules=BUFFALO,
        rows=[[5, 10], [30], [50], [70]],
        hands=[[11, 12], [31, 32], [33, 34], [51, 52], [71, 72], [90, 91]],
        specials=["take-7", "stop", "replace", "push", "last", "first", "sort", "insert"],
    )
    table = open_on_phone(visitor, site, code, ada)
    table.play(11)
    table.expect_asked("team")

    def waiting():
        return [pick.card for pick in now(code).state.queue]

    use(table, "Take 7", row=2)
    use(table, "Stop", row=4)
    assert {(m.kind, m.row) for m in now(code).state.board.markers} == {("take-7", 1), ("stop", 3)}
    assert_accessible(table.page)
    use(table, "Replace", card=12)
    use(table, "Push", card=10, row=3)
    table.expect_rows([[5], [30], [10, 50], [70]])
    use(table, "Last", card=12)
    assert waiting()[-1] == 12
    use(table, "First", card=12)
    use(table, "Sort")
    assert waiting()[1] == 12
    use(table, "Insert", card=12, row=2)
    table.expect_rows([[5], [12, 30], [10, 50], [70]])
    table.button("Reopen row 4").click()
    table.expect_asked("card")
    table.expect_hand([11])


def test_a_team_mate_who_acts_first_closes_the_form_and_nothing_is_used(site, visitor):
    ada, ben = people(2)
    hands = [[11, 12], [31, 32], [51, 52]]
    code = tables.match(ada, ben, rules=BUFFALO, hands=hands, specials=["stop"])
    make(code, Pick(0, 11))
    make(code, Pick(1, 31))
    table = open_on_phone(visitor, site, code, ada)
    table.button("Stop").click()
    expect(table.button("Use this card")).to_be_visible()
    make(code, PlaceNext(1))
    expect(table.toast).to_contain_text("was not used")
    table.button("Place next").dblclick()
    table.expect_rows([[10, 11], [30, 31], [50], [70]])
    table.button("Place all").click()
    table.expect_asked("card")
    assert now(code).state.specials == ("stop",)


def threatened(ada, mate, **options):
    """Her 36 is the sixth card of a dear row, unless the buffalo's 37 goes first."""
    rows = [[10], [20, 22, 30, 33, 35], [60], [70]]
    hands = [[36, 61], [71, 72], [37, 91]]
    deal = {"rows": rows, "hands": hands, "specials": ["last", "sort"]}
    return tables.match(ada, mate, rules=BUFFALO, **deal, **options)


def test_a_bot_suggests_a_special_card_and_one_press_uses_it(site, visitor):
    (ada,) = people(1)
    code = threatened(ada, "easy")
    table = open_on_phone(visitor, site, code, ada)
    table.play(36)
    suggestion = table.page.locator("#suggestion")
    expect(suggestion).to_contain_text("suggests Last for 36. That is worth 54 heads.")
    expect(table.button("Use it")).to_be_visible()
    assert_accessible(table.page)
    sizes = [(320, 568), (360, 640), (740, 360), (1440, 900)]
    assert faults_at(table.page, sizes, needed=[".special", "#played li", ".hint"]) == {}
    table.button("Use it").press("Enter")
    expect(suggestion).to_be_empty()
    table.button("Place all").click()
    table.expect_asked("card")
    assert view_for(now(code).state, 0).totals == (0, 0, 18)


@pytest.mark.django_db
@pytest.mark.parametrize(("mate", "hints"), [("easy", True), ("easy", False), (None, True)])
def test_only_a_bot_suggests_and_only_where_hints_are_on(mate, hints):
    ada, ben = people(2)
    code = threatened(ada, mate or ben, hints=hints)
    make(code, Pick(0, 36))
    tables.play_until(code, lambda state: state.phase == "team")
    page = text(client_of(ada).get(f"/t/{code}/"))
    assert ("suggests Last for 36" in page) == bool(mate and hints)
