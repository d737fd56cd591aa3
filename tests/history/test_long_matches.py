"""A long match's pages replay one deal, and show what replaying them all would."""

from dataclasses import replace
from unittest.mock import patch

import msgspec
import pytest
from playwright.sync_api import expect

from games.bots.review import DealReview, ReviewedDecision, SeatReview, Split, TurnReview
from games.bots.review.results import METHOD, Judgement, Option
from games.engine import Deal, Pick, Rules, apply
from games.engine.record import positions
from games.history import results
from games.history.past import PastMatch
from games.models import Review, codec
from tests.history.test_replay import stored
from tests.support import tables
from tests.support.access import assert_accessible
from tests.support.tables import client_of

pytestmark = pytest.mark.django_db


def assert_each_deal_stands_alone(past):
    states = [state for _move, state in positions(past.rules, len(past.players), past.moves)]
    seen = 0
    for number in range(1, past.final.deal_number + 1):
        step, state, moves = past.deal(number)
        assert step == seen
        for move, _source in moves:
            state = apply(state, move)
            whole = replace(states[seen], earlier_deals=())
            assert state == (whole if whole.turns else replace(whole, story=None))
            seen += 1
    assert seen == len(past.moves)


@pytest.mark.parametrize(
    "rules",
    [
        {"deals": 2, "practice_deal": True},
        {"deals": 2, "dealing": "draft"},
        {"deals": 2, "fan_card": "flip"},
        {"deals": 2, "fan_card": "mountain"},
        {"target": 40, "stop": "at-once"},
    ],
    ids=str,
)
def test_a_deal_replays_without_those_before_it(rules):
    assert_each_deal_stands_alone(stored(Rules.of(rules), 3, seed=1))


def test_so_does_one_that_broke_off_at_a_table():
    code = tables.match(tables.person("Ada"), "easy", hands=[[11], [98]], rules={"deals": 3})
    tables.play_until(code, lambda state: state.deal_number == 2 and len(state.turns) == 2)
    tables.call_off(code)
    assert_each_deal_stands_alone(PastMatch(tables.play_out(code)))


@pytest.fixture
def long_match():
    return stored(Rules.of({"deals": 8, "practice_deal": True}), 2, seed=2)


def review_by_hand(past):
    """Each deal's first card is a blunder, and a worse one than the last."""
    deals = []
    for step in (step for step, move in enumerate(past.moves, 1) if isinstance(move, Deal)):
        number = len(deals) + 1
        card = next(m.card for m in past.moves[step:] if isinstance(m, Pick) and m.seat == 0)
        played = Option(card, None, False, 50, 0, 0)
        judgement = Judgement("blunder", 20 + number, played, None, (played,), None)
        decision = ReviewedDecision("card", number, 1, step, False, judgement)
        turn = TurnReview(1, card, 0, Split(choices=20), (decision,))
        deals.append(
            DealReview(number, number == 1, True, Split(choices=20, luck=-10), (), (turn,))
        )
    result = msgspec.json.encode(SeatReview(0, tuple(deals))).decode()
    Review.objects.create(match=past.match, seat=0, method=METHOD, result=result, due_at=None)


def test_no_page_reads_more_than_one_deal(long_match):
    review_by_hand(long_match)
    client, address = client_of(long_match.match.uploader), long_match.match.get_absolute_url()
    client.get(f"{address}replay/")  # The first visit counts the positions, for the slider.
    longest = max(len(long_match.deal(number).moves) for number in range(1, 10))
    for page in ("", "review/", "replay/?deal=9&turn=10"):
        with patch.object(codec, "decode_move", wraps=codec.decode_move) as decode:
            assert client.get(address + page).status_code == 200
        assert decode.call_count <= longest + 9, page


def test_the_review_opens_one_deal_and_leads_to_each_of_the_others(long_match):
    review_by_hand(long_match)
    client = client_of(long_match.match.uploader)
    page = client.get(f"{long_match.match.get_absolute_url()}review/")
    summary = page.context["summary"]
    assert page.text.count('class="review-strip') == 1 and "<h3>Deal 8 " in page.text
    assert [tab.label for tab in summary.tabs] == ["Practice deal", *"12345678"]
    assert summary.chart.series[0].values == [2 * deals for deals in range(9)]
    step = client.get(summary.tabs[3].url, headers={"HX-Request": "true"})
    assert "<h3>Deal 3 " in step.text and 'aria-label="Deal 3: Blunder"' in step.text


def test_a_keyboard_goes_from_deal_to_deal(site, visitor, long_match):
    review_by_hand(long_match)
    page, (name, value) = visitor(phone=True), tables.session_cookie(long_match.match.uploader)
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.goto(f"{site.url}{long_match.match.get_absolute_url()}review/")
    tab = page.get_by_role("link", name="Deal 3: Blunder")
    tab.press("Enter")
    expect(page.locator("#decisions h3")).to_contain_text("Deal 3")
    expect(tab).to_be_focused()
    page.keyboard.press("ArrowRight")  # To the mistake that cost the next most.
    expect(page.locator("#decisions h3")).to_contain_text("Deal 2")
    assert_accessible(page)


def test_the_chart_by_deal_passes_through_the_chart_by_turn(long_match, monkeypatch):
    by_deal = results.heads_chart(long_match, 0)
    monkeypatch.setattr(results, "MOST_DEALS_BY_TURN", 8)
    by_turn = results.heads_chart(long_match, 0)
    assert by_deal.steps == ["Start", *(f"Deal {number}" for number in range(1, 9))]
    assert [line.values for line in by_deal.series] == [
        line.values[::10] for line in by_turn.series
    ]
