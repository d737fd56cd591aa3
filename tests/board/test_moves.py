"""Choosing, locking in and taking rows, and what the table shows of it."""

from playwright.sync_api import expect

from games.engine import Pick
from tests.support import tables
from tests.support.bad_networks import Line
from tests.support.table_page import TablePage, log_in

ROWS = [[10, 12, 15, 20, 22], [30], [50], [70]]
HANDS = [[3, 25, 44, 60], [31, 51, 71, 81]]


def two_players(**options):
    ada, ben = tables.people(2)
    return tables.match(ada, ben, rows=ROWS, hands=HANDS, **options), ada, ben


def test_after_one_of_five_locks_in_the_others_play_on_and_all_see_who_is_awaited(site, visitor):
    players = tables.people(5)
    code = tables.match(*players, hands=[[11 + seat, 80 + seat] for seat in range(5)])
    ada = TablePage.open(visitor(), site, code, players[0])
    ben = TablePage.open(visitor(phone=True), site, code, players[1])
    screen = TablePage.open(visitor(), site, code, screen=True)
    expect(ada.page).to_have_title(f"● Your turn · Table {code} · Nimmt")

    ada.play(11)
    expect(ben.waiting).to_have_text("Your move. Also to play: Cleo, Dev, Eli")
    for table in (ada, screen):
        expect(table.waiting).to_have_text("Waiting for Ben, Cleo, Dev and Eli.")
    for table in (ada, ben, screen):
        expect(table.seat("Ada")).to_have_attribute("data-ui-state", "ready")
        expect(table.seat("Ben")).to_have_attribute("data-ui-state", "awaited")
    expect(ada.page).to_have_title(f"Table {code} · Nimmt")
    expect(screen.cards).to_have_count(0)

    ben.play(12)
    expect(screen.waiting).to_have_text("Waiting for Cleo, Dev and Eli.")
    for seat in (2, 3, 4):
        tables.make(code, Pick(seat, 11 + seat))
    for table in (ada, ben, screen):
        table.expect_rows([[15], [30], [50], [70]])
    expect(ben.log).to_contain_text("Eli: 15 is closest to 14, but row 1 is full")


def test_a_card_shows_where_it_would_land_and_can_be_taken_back(site, visitor):
    code, user, _ben = two_players()
    ada = TablePage.open(visitor(phone=True), site, code, user)
    preview = ada.page.locator("#preview")
    expect(ada.lock_in_button).to_be_disabled()

    ada.choose(3)
    expect(preview).to_contain_text("Fits nowhere")
    ada.choose(25)
    expect(preview).to_have_text("Would take row 1: 14 heads.")
    ada.choose(44)
    expect(preview).to_have_text("Would follow 30 in row 2.")
    expect(ada.page.locator("#rows li").nth(1).locator('[data-ui-lands="44"]')).to_be_visible()

    ada.lock_in_button.click()
    ada.button("Take back").click()
    ada.expect_asked("card")
    ada.play(3)
    ada.expect_asked("locked")
    expect(ada.page.locator("[data-take-row]")).to_have_count(0)
    tables.make(code, Pick(1, 31))
    expect(ada.prompt).to_have_text("Your 3 fits nowhere. Take a row.")
    ada.take_row(3)
    ada.expect_rows([ROWS[0], [30, 31], [3], [70]])
    expect(ada.page.locator("[data-take-row]")).to_have_count(0)


def test_a_double_tap_plays_nothing_that_was_not_meant(site, visitor):
    code, user, _ben = two_players()
    ada = TablePage.open(visitor(), site, code, user)
    lock_in = ada.page.locator("#lock-in")

    ada.card(60).dblclick()
    ada.choose(44)
    lock_in.click()
    ada.expect_asked("locked")
    lock_in.click(force=True)
    tables.make(code, Pick(1, 31))
    ada.expect_hand([3, 25, 60])
    lock_in.click(force=True)

    ada.play(60)
    ada.expect_asked("locked")
    assert tables.now(code).state.picks == (Pick(0, 60),)
    expect(ada.toast).to_be_empty()


def test_with_lag_the_hand_is_the_servers_and_a_late_card_stays_out(site, visitor):
    code, user, _ben = two_players(clock=60)
    page = visitor(phone=True)
    line = Line(page)
    ada = TablePage.open(page, site, code, user)

    line.lag()
    ada.play(44)
    ada.choose(60)
    expect(ada.card(44)).to_have_attribute("aria-pressed", "true")
    tables.make(code, Pick(1, 31))
    line.catch_up()
    ada.expect_hand([3, 25, 60])
    expect(ada.lock_in_button).to_be_disabled()

    line.lag()
    ada.play(25)
    late = tables.run_out_clock(code)
    assert 25 in late.view(0).hand
    line.catch_up()
    expect(ada.toast).to_contain_text("Too late")
    ada.expect_hand(late.view(0).hand)
    assert tables.now(code).state.picks == ()


def test_join_and_watch_together_and_a_second_tab_make_one_seat(site, visitor):
    host = tables.person("Ada")
    code = tables.lobby(host, size=3, rules={"deals": 1})
    first = TablePage.open(visitor(), site, code)
    first.page.get_by_label("Your name").fill("Ben")
    first.page.evaluate(
        "() => ['sit', 'watch', 'sit'].forEach(id => window[`lobby-${id}`].click())"
    )
    expect(first.page.get_by_text("Waiting for Ada to start")).to_be_visible()
    second = TablePage.open(first.page.context.new_page(), site, code)
    assert [seat.name for seat in tables.now(code).table.seats] == ["Ada", "Ben"]

    TablePage.open(visitor(), site, code, host).button("Start").click()
    expect(first.cards).to_have_count(10)
    first.play(first.hand()[0])
    second.button("Take back").click()
    second.expect_asked("card")
    card = second.hand()[1]
    second.play(card)
    expect(first.prompt).to_have_text(f"You play {card}.")


def test_the_reveal_moves_cards_and_never_gets_in_the_way(site, visitor):
    code, user, ben = two_players(rules={"deals": 2})
    ada = TablePage.open(visitor(), site, code, user, moving=True)
    calm = TablePage.open(visitor(), site, code, ben)
    animation = ada.page.locator(".animation")
    ada.page.clock.install()
    ada.page.clock.pause_at(ada.page.evaluate("() => Date.now()") / 1000 + 1)
    heads = ada.seat("Ada").locator(".heads")

    ada.play(25)
    calm.play(31)
    expect(animation.locator(".back")).to_have_count(2)
    expect(heads).to_have_attribute("data-ui-shown", "0")
    ada.page.clock.run_for(2100)
    expect(heads).to_have_attribute("data-ui-shown", "14")
    calm.expect_hand([51, 71, 81])
    assert calm.page.locator(".animation").count() == 0

    ada.choose(44)
    expect(animation).to_have_count(0)
    expect(ada.card(44)).to_have_attribute("aria-pressed", "true")

    tables.play_until(code, lambda state: state.deal_number == 2)
    expect(ada.cards).to_have_count(10)
    ada.button("Skip").click()
    expect(ada.page.get_by_text("Scores after deal 1")).to_be_visible()
    expect(calm.page.get_by_text("Scores after deal 1")).to_be_visible()
    ada.button("Scores").click()
    total = str(tables.now(code).view(0).totals[0])
    expect(ada.page.get_by_role("row", name="Ada").get_by_role("cell")).to_have_text([total, total])


def test_the_final_table_and_the_history_agree_on_a_tie(site, visitor):
    players = tables.people(3)
    code = tables.match(
        *players, rows=ROWS, hands=[[31], [51], [23]], rated=True, clock=60, hints=False
    )
    ada = TablePage.open(visitor(), site, code, players[0])
    expect(ada.results).to_have_count(0)
    match = tables.play_out(code)

    expect(ada.results).to_contain_text("Ada and Ben share the win!")
    expect(ada.results).to_contain_text("Fewest heads wins.")
    expect(ada.results.locator(".medal")).to_have_text(["1", "1", "3"])
    stored = list(match.players.order_by("seat"))
    assert [player.place for player in stored] == [1, 1, 3]
    changes = [f"{player.rating_change:+.0f}".replace("-", "−") for player in stored]
    expect(ada.results.locator("td:last-child")).to_have_text(changes)
    assert changes[0] == changes[1] != changes[2]

    ada.skip()
    with ada.page.expect_download() as download:
        ada.results.get_by_role("link", name="Download record").click()
    assert "nimmt-record/1" in download.value.path().read_text()


def test_a_tap_counts_however_slowly_the_scripts_arrive(site, visitor):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, rows=ROWS, hands=HANDS)
    table = TablePage(visitor())
    log_in(table.page, site, ada)

    def late(route):
        table.page.wait_for_timeout(500)
        route.continue_()

    table.page.route("**/hand.js", late)
    table.page.goto(f"{site.url}/t/{code}/", wait_until="commit")
    table.play(25)
    table.expect_asked("locked")
